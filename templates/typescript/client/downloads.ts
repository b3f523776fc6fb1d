/** Downloads, which are checked against their length and digest. */

import { ApiError } from "./base.js";
import { refuse } from "./checks.js";
import { asBytes } from "./contents.js";
import { hex, load, randomHex } from "./node.js";
import type { Operation } from "./operations.js";
import { partOf } from "./ranges.js";
import { fill, type Outgoing, prepare } from "./requests.js";
import { type Incoming, incomplete, received, result, whole } from "./responses.js";
import type { Session } from "./settings.js";
import { open } from "./transport.js";

const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ .@+=,()-]{0,150}$/u;

interface Destination {
  to?: string | undefined;
  stream?: boolean | undefined;
}

interface Range {
  start?: number | undefined;
  end?: number | undefined;
  suffix?: number | undefined;
}

type Download = Operation & { download: { filename: string; sha256Header?: string } };

/** The bytes; with `to`, the path of a file in that folder; or the unchecked stream. */
export async function download<T>(
  session: Session,
  { to, stream }: Destination,
  operation: Download,
): Promise<T> {
  if (to !== undefined && typeof to !== "string") refuse("to", "expected a folder's path");
  if (stream && to !== undefined) refuse("stream", "cannot be given with to");
  const { filename, sha256Header } = operation.download;
  const response = await open(session, transfer(session, operation));
  const give = (data: unknown) => result<T>(session, response, data);
  if (response.status === 206) throw incomplete(response, "the server sent only a part");
  if (stream) return give(asStream(response));
  if (to === undefined) return give(asBytes(await inMemory(session, response, sha256Header)));
  try {
    const name = nameOf(response, fill(filename, operation.parameters));
    return give(await save(response, to, name, sha256Header));
  } finally {
    response.close();
  }
}

/** From `start` to `end` inclusive, or the last `suffix` bytes, or all. */
export async function downloadRange<T>(
  session: Session,
  range: Range,
  operation: Download,
): Promise<T> {
  const { start = 0, end, suffix } = range;
  const request = transfer(session, operation, rangeHeader(range));
  const response = await open(session, request);
  if (response.status !== 206) {
    // A server is free to send it all.
    const all = await inMemory(session, response, operation.download.sha256Header);
    const part = all.subarray(suffix ? -suffix : start, (end ?? Infinity) + 1);
    return result(session, response, asBytes(part));
  }
  const stated = partOf(response.headers);
  const part = await inMemory(session, response);
  if (!stated || part.length !== stated.last - stated.first + 1) {
    throw incomplete(response, "the part is not the one that its Content-Range names");
  }
  return result(session, response, asBytes(part));
}

function rangeHeader({ start, end, suffix }: Range): string | undefined {
  const bounds = [
    ["start", start, 0],
    ["end", end, start ?? 0],
    ["suffix", suffix, 1],
  ] as const;
  for (const [name, bound, least] of bounds) {
    if (bound !== undefined && !(Number.isSafeInteger(bound) && bound >= least)) {
      refuse(name, `expected an integer of at least ${least}`);
    }
  }
  if ((start ?? end) === undefined) return suffix ? `bytes=-${suffix}` : undefined;
  if (suffix) refuse("suffix", "cannot be given with start or end");
  return `bytes=${start ?? 0}-${end ?? ""}`;
}

function transfer(session: Session, operation: Operation, range?: string): Outgoing {
  const request = prepare(operation, session.prefix);
  // With a range, fetch asks for `identity` itself.
  const wishes: Record<string, string> = range ? { range } : { "accept-encoding": "identity" };
  return {
    ...request,
    headers: { ...request.headers, accept: "*/*", ...wishes },
    isTransfer: true,
  };
}

function asStream(response: Incoming): ReadableStream<Uint8Array> {
  const chunks = received(response);
  response.detach();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => response.close(),
  });
}

async function inMemory({ options }: Session, response: Incoming, header?: string) {
  const content = await whole(response, options.maxResponseBytes, received(response));
  await verify(response, header, async () =>
    hex(new Uint8Array(await crypto.subtle.digest("SHA-256", content))),
  );
  return content;
}

async function save(
  response: Incoming,
  folder: string,
  name: string,
  header?: string,
): Promise<string> {
  const { mkdir, rename, rm, writeFile } = await load("fs/promises");
  const { join } = await load("path");
  const digest = (await load("crypto")).createHash("sha256");
  const [path, partial] = [join(folder, name), join(folder, `.${randomHex()}.part`)];
  async function* hashed() {
    for await (const chunk of received(response)) {
      digest.update(chunk);
      yield chunk;
    }
  }
  await mkdir(folder || ".", { recursive: true });
  try {
    await writeFile(partial, hashed(), { flag: "wx" });
    await verify(response, header, async () => digest.digest("hex"));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  return path;
}

async function verify(
  response: Incoming,
  header: string | undefined,
  digest: () => Promise<string>,
): Promise<void> {
  const stated =
    header &&
    response.headers
      .get(header)
      ?.toLowerCase()
      .replace(/^sha256:/, "");
  const actual = stated && (await digest());
  if (stated !== actual) {
    const message = `its SHA-256 is ${actual}, and not that in ${header}`;
    throw new ApiError(response.status, "digest_mismatch", message);
  }
}

/** The server's choice, if it is a plain name for the expected kind of file. */
function nameOf(response: Incoming, usual: string): string {
  const disposition = response.headers.get("content-disposition") ?? "";
  const found = /\bfilename=(?:"([^"]*)"|([^;\s]*))/.exec(disposition);
  const name = found?.[1] ?? found?.[2] ?? "";
  const isPlain = PLAIN_NAME.test(name) && name.endsWith(/\.\w+$/.exec(usual)?.[0] ?? "");
  return isPlain ? name : usual.replace(/\//g, "_");
}
