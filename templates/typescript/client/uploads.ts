/** Multipart uploads, streamed from disk. */

import type { Reader } from "./answers.js";
import { contents, filesIn, pack } from "./archives.js";
import type { Call } from "./calls.js";
import { load, randomHex } from "./node.js";
import { refuse } from "./requests.js";

interface Uploading {
  sources: readonly (readonly [name: string, kind: string, part: string])[];
  bodyPart: string;
  skip: readonly string[];
}

interface UploadInput {
  source: object;
  onUploadProgress?: ((sentBytes: number, totalBytes: number) => void) | undefined;
}

const encoder = /* @__PURE__ */ new TextEncoder();

export async function upload<T>(
  call: Call,
  read: Reader<T>,
  input: UploadInput,
  how: Uploading,
): Promise<T> {
  const values: Record<string, unknown> = { ...input.source };
  const [source, ...others] = how.sources.filter(([name]) => values[name] !== undefined);
  if (!source || others.length) {
    refuse("source", `give exactly one of ${how.sources.map(([name]) => name).join(", ")}`);
  }
  const [name, kind, part] = source;
  const value = values[name];
  if (typeof value !== "string" || !value.trim()) {
    refuse(name, "expected text that is not blank");
  }
  const request = { ...call.request(), isTransfer: true };
  const boundary = randomHex();
  const opening = (field: string, more = "") =>
    `--${boundary}\r\nContent-Disposition: form-data; name="${field}"${more}\r\n\r\n`;
  const body = request.content ? `${opening(how.bodyPart)}${request.content}\r\n` : "";
  const closing = `\r\n--${boundary}--\r\n`;
  request.headers["content-type"] = `multipart/form-data; boundary=${boundary}`;
  if (kind === "text") {
    request.content = body + opening(part) + value.trim() + closing;
    return read(await call.transport.fetch(request));
  }

  return withFile(name, kind, value, how.skip, async (file) => {
    const filename = file.name.replace(/["\r\n\\]/g, encodeURIComponent);
    const about = `; filename="${filename}"\r\nContent-Type: ${file.media}`;
    const [head, tail] = [encoder.encode(body + opening(part, about)), encoder.encode(closing)];
    const { size } = await (await load("fs/promises")).stat(file.path);
    let fault: unknown; // fetch would report it as the network's.
    async function* stream() {
      try {
        yield head;
        let sent = 0;
        for await (const chunk of contents(file.path, size)) {
          yield chunk;
          await input.onUploadProgress?.((sent += chunk.length), size);
        }
        yield tail;
      } catch (error) {
        throw (fault = error);
      }
    }
    const content = stream();
    request.headers["content-length"] = String(head.length + size + tail.length);
    try {
      return read(await call.transport.fetch({ ...request, content }));
    } catch (error) {
      throw fault ?? error;
    } finally {
      await content.return();
    }
  });
}

/** The keys of an upload's input that are its body. */
export function without(input: object, keys: readonly string[]): object {
  return Object.fromEntries(Object.entries(input).filter(([key]) => !keys.includes(key)));
}

/** A directory is packed first, as the server and the progress both need the length. */
async function withFile<T>(
  key: string,
  kind: string,
  given: string,
  skip: readonly string[],
  use: (file: { path: string; name: string; media: string }) => Promise<T>,
): Promise<T> {
  const { mkdtemp, rm, stat } = await load("fs/promises");
  const { basename, join, resolve } = await load("path");
  const path = resolve(given);
  const status = await stat(path).catch(() => undefined);
  if (!(kind === "file" ? status?.isFile() : status?.isDirectory())) {
    refuse(key, `${JSON.stringify(path)} is not a ${kind}`);
  }
  const name = basename(path) || "upload";
  if (kind === "file") return use({ path, name, media: "application/octet-stream" });
  const names = await filesIn(path, skip);
  const folder = await mkdtemp(join((await load("os")).tmpdir(), "upload-"));
  try {
    const archive = join(folder, "archive");
    await pack(path, names, archive);
    return await use({ path: archive, name: `${name}.tar.gz`, media: "application/gzip" });
  } finally {
    await rm(folder, { force: true, recursive: true });
  }
}
