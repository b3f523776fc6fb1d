/** Downloads, which are checked against their length and digest. */

import { asBytes, chunksOf, joined } from "./answers.js";
import { ApiError, type Bytes } from "./base.js";
import type { Call } from "./calls.js";
import { hex, load, randomHex } from "./node.js";
import { refuse } from "./requests.js";
import type { Outgoing } from "./transport.js";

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

/** The bytes; with `to`, the path of a file in that folder; or the unchecked stream. */
export async function download(
  call: Call,
  { to, stream }: Destination,
  filename: string,
  sha256Header?: string,
): Promise<Bytes | string | ReadableStream<Uint8Array>> {
  if (to !== undefined && typeof to !== "string") refuse("to", "expected a folder's path");
  if (stream && to !== undefined) refuse("stream", "cannot be given with to");
  return call.transport.send(transfer(call), async (response, alive) => {
    if (response.status === 206) {
      throw new ApiError(206, "incomplete_download", "the server sent only a part");
    }
    if (stream) return response.body ?? new Blob([]).stream();
    if (to === undefined) return asBytes(await inMemory(response, alive, sha256Header));
    return save(response, alive, to, nameOf(response, call.fill(filename)), sha256Header);
  });
}

/** From `start` to `end` inclusive, or the last `suffix` bytes, or all. */
export async function downloadRange(
  call: Call,
  { start, end, suffix }: Range,
  sha256Header?: string,
): Promise<Bytes> {
  const bounds = [["start", start, 0], ["end", end, start ?? 0], ["suffix", suffix, 1]] as const;
  for (const [name, bound, least] of bounds) {
    if (bound !== undefined && !(Number.isSafeInteger(bound) && bound >= least)) {
      refuse(name, `expected an integer of at least ${least}`);
    }
  }
  const request = transfer(call);
  if ((start ?? end) !== undefined) {
    if (suffix) refuse("suffix", "cannot be given with start or end");
    request.headers["range"] = `bytes=${start ?? 0}-${end ?? ""}`;
  } else if (suffix) {
    request.headers["range"] = `bytes=-${suffix}`;
  }
  // fetch asks for `identity` itself with a range.
  if (request.headers["range"]) delete request.headers["accept-encoding"];
  return call.transport.send(request, async (response, alive) => {
    if (response.status === 206) return asBytes(await inMemory(response, alive));
    const all = await inMemory(response, alive, sha256Header); // A server is free to send it all.
    return asBytes(all.subarray(suffix ? -suffix : start, (end ?? Infinity) + 1));
  });
}

function transfer(call: Call): Outgoing {
  const request = call.request();
  const headers = { ...request.headers, accept: "*/*", "accept-encoding": "identity" };
  return { ...request, headers, isTransfer: true };
}

async function* received(response: Response, alive: () => void): AsyncGenerator<Uint8Array> {
  const { status, headers } = response;
  const stated = headers.has("content-encoding") ? null : headers.get("content-length");
  const cut = new ApiError(status, "incomplete_download", "it was cut short");
  let size = 0;
  try {
    for await (const chunk of chunksOf(response.body)) {
      alive();
      size += chunk.length;
      yield chunk;
    }
  } catch {
    throw cut;
  }
  if (size < Number(stated)) throw cut;
}

async function inMemory(response: Response, alive: () => void, header?: string) {
  const chunks: Uint8Array[] = [];
  for await (const chunk of received(response, alive)) chunks.push(chunk);
  const content = joined(chunks);
  await verify(response, header, async () =>
    hex(new Uint8Array(await crypto.subtle.digest("SHA-256", content))),
  );
  return content;
}

async function save(
  response: Response,
  alive: () => void,
  folder: string,
  name: string,
  header?: string,
): Promise<string> {
  const { mkdir, rename, rm, writeFile } = await load("fs/promises");
  const { join } = await load("path");
  const digest = (await load("crypto")).createHash("sha256");
  const [path, partial] = [join(folder, name), join(folder, `.${randomHex()}.part`)];
  async function* hashed() {
    for await (const chunk of received(response, alive)) {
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
  response: Response,
  header: string | undefined,
  digest: () => Promise<string>,
): Promise<void> {
  const stated = header && response.headers.get(header)?.toLowerCase().replace(/^sha256:/, "");
  const actual = stated && (await digest());
  if (stated !== actual) {
    const message = `its SHA-256 is ${actual}, and not that in ${header}`;
    throw new ApiError(response.status, "digest_mismatch", message);
  }
}

/** The server's choice, if it is a plain name for the expected kind of file. */
function nameOf(response: Response, usual: string): string {
  const disposition = response.headers.get("content-disposition") ?? "";
  const found = /\bfilename=(?:"([^"]*)"|([^;\s]*))/.exec(disposition);
  const name = found?.[1] ?? found?.[2] ?? "";
  const isPlain = PLAIN_NAME.test(name) && name.endsWith(/\.\w+$/.exec(usual)?.[0] ?? "");
  return isPlain ? name : usual.replace(/\//g, "_");
}
