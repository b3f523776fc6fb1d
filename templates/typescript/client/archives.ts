/** A directory as a .tar.gz file, in the POSIX pax format. */

import { load } from "./node.js";

const BLOCK = 512;
const CHUNK = 2 ** 18;
const NAME_LENGTH = 100;
const SIZE_LIMIT = 8 ** 11;

const encoder = /* @__PURE__ */ new TextEncoder();

export async function pack(root: string, names: string[], file: string): Promise<void> {
  const { writeFile } = await load("fs/promises");
  const { pipeline } = await load("stream/promises");
  const gzip = (await load("zlib")).createGzip({ chunkSize: CHUNK });
  await pipeline(tar(root, names), gzip, (chunks) => writeFile(file, chunks));
}

/** Exactly `size` bytes, as that length has been promised. */
export async function* contents(path: string, size: number): AsyncGenerator<Uint8Array> {
  const { createReadStream } = await load("fs");
  let left = size;
  if (!size) return;
  for await (const chunk of createReadStream(path, { end: size - 1, highWaterMark: CHUNK })) {
    left -= chunk.length;
    yield chunk;
  }
  if (left) throw new Error(`${path} shrank while it was being read`);
}

async function* tar(root: string, names: string[]): AsyncGenerator<Uint8Array> {
  const { stat } = await load("fs/promises");
  for (const name of names) {
    const { size, mode } = await stat(`${root}/${name}`);
    const isPlain = name.length <= NAME_LENGTH && /^[ -~]*$/.test(name) && size < SIZE_LIMIT;
    if (!isPlain) {
      const records = encoder.encode(record("path", name) + record("size", String(size)));
      yield header("PaxHeader", records.length, 0o644, "x");
      yield records;
      yield padding(records.length);
    }
    yield header(name, size % SIZE_LIMIT, mode & 0o111 ? 0o755 : 0o644, "0");
    yield* contents(`${root}/${name}`, size);
    yield padding(size);
  }
  yield new Uint8Array(2 * BLOCK);
}

/** Without an owner or a time, which are no business of the server's. */
function header(name: string, size: number, mode: number, kind: string): Uint8Array {
  const block = new Uint8Array(BLOCK);
  const put = (at: number, text: string) => block.set(encoder.encode(text), at);
  const octal = (value: number, digits: number) => `${value.toString(8).padStart(digits, "0")}\0`;
  encoder.encodeInto(name, block.subarray(0, NAME_LENGTH));
  put(100, octal(mode, 7) + octal(0, 7) + octal(0, 7) + octal(size, 11) + octal(0, 11));
  put(148, " ".repeat(8) + kind);
  put(257, "ustar\x0000");
  put(
    148,
    octal(
      block.reduce((sum, byte) => sum + byte),
      6,
    ),
  );
  return block;
}

/** It starts with its own length, and those digits count too. */
function record(key: string, value: string): string {
  const rest = ` ${key}=${value}\n`;
  const length = encoder.encode(rest).length;
  return `${length + String(length + String(length).length).length}${rest}`;
}

function padding(size: number): Uint8Array {
  return new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);
}
