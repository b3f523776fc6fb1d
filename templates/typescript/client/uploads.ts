/** Uploads of a file or a directory, streamed from disk. */

import { without } from "../_runtime/index.js";
import { contents, pack } from "./archives.js";
import { multipart, type Section } from "./bodies.js";
import { refuse } from "./checks.js";
import { sizeOf } from "./contents.js";
import { type Choice, filesIn } from "./directories.js";
import { load } from "./node.js";
import type { Operation } from "./operations.js";
import { prepare } from "./requests.js";
import { result } from "./responses.js";
import { read } from "./results.js";
import type { Session } from "./settings.js";
import { open } from "./transport.js";

interface Uploading {
  sources: readonly (readonly [name: string, kind: string, part: string])[];
  bodyPart: string;
  skip?: readonly string[];
  /** The keys of the input that are not its body's. */
  others: readonly string[];
}

interface UploadInput extends Choice {
  source: object;
  onUploadProgress?: ((sentBytes: number, totalBytes: number) => void) | undefined;
}

interface OnDisk {
  path: string;
  filename: string;
  media: string;
}

export async function upload<T>(
  session: Session,
  input: UploadInput,
  operation: Operation & { upload: Uploading },
): Promise<T> {
  const { sources, bodyPart, skip = [], others } = operation.upload;
  const body = operation.body && { body: { ...operation.body, value: without(input, others) } };
  const request = prepare({ ...operation, ...body }, session.prefix);
  const values: Record<string, unknown> = { ...input.source };
  const [source, ...rivals] = sources.filter(([name]) => values[name] !== undefined);
  if (!source || rivals.length) {
    refuse("source", `give exactly one of ${sources.map(([name]) => name).join(", ")}`);
  }
  const [key, kind, name] = source;
  const value = values[key];
  if (typeof value !== "string" || !value.trim()) refuse(key, "expected text that is not blank");

  /** `streamed` is the size of a section that is a stream. */
  async function send(section: Section, streamed = 0): Promise<T> {
    const first = (request.content?.pieces ?? []).map((content) => ({ name: bodyPart, content }));
    const { media, pieces } = multipart("multipart/form-data", [...first, section]);
    const size = sizeOf(pieces.filter((piece) => typeof piece === "string")) + streamed;
    const content = { media, pieces, size };
    const response = await open(session, { ...request, content, isTransfer: true });
    return result(session, response, await read(session, response, operation));
  }

  if (kind === "text") return send({ name, content: value.trim() });
  const choose = (path: string) => filesIn(key, path, skip, input);
  return withFile(key, kind, value, choose, async ({ path, filename, media }) => {
    const { size } = await (await load("fs/promises")).stat(path);
    const content = withProgress(path, size, input);
    try {
      return await send({ name, content, filename, media }, size);
    } finally {
      await content.return();
    }
  });
}

async function* withProgress(path: string, size: number, { onUploadProgress }: UploadInput) {
  let sent = 0;
  for await (const chunk of contents(path, size)) {
    yield chunk;
    await onUploadProgress?.((sent += chunk.length), size);
  }
}

/** A directory is packed first, as the server and the progress both need the length. */
async function withFile<T>(
  key: string,
  kind: string,
  given: string,
  choose: (directory: string) => Promise<string[]>,
  use: (file: OnDisk) => Promise<T>,
): Promise<T> {
  const { mkdtemp, rm, stat } = await load("fs/promises");
  const { basename, join, resolve } = await load("path");
  const path = resolve(given);
  const status = await stat(path).catch(() => undefined);
  if (!(kind === "file" ? status?.isFile() : status?.isDirectory())) {
    refuse(key, `${JSON.stringify(path)} is not a ${kind}`);
  }
  const name = basename(path) || "upload";
  if (kind === "file") return use({ path, filename: name, media: "application/octet-stream" });
  const names = await choose(path);
  const folder = await mkdtemp(join((await load("os")).tmpdir(), "upload-"));
  try {
    const archive = join(folder, "archive");
    await pack(path, names, archive);
    return await use({ path: archive, filename: `${name}.tar.gz`, media: "application/gzip" });
  } finally {
    await rm(folder, { force: true, recursive: true });
  }
}
