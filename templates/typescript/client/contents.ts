/** Bytes on their way to fetch and from it. */

import type { FileContent } from "../_runtime/files.js";
import type { Bytes } from "./base.js";
import { type Content, isBlob, isStream } from "./bodies.js";
import { isNode } from "./node.js";

const CHUNK_BYTES = 2 ** 18;
// Node's fetch copies a body that it might have to send again after a redirect.
const LARGEST_COPIED = 2 ** 23;

interface Sending {
  body: unknown;
  duplex?: "half";
  redirect?: "error";
  window?: null;
}

/**
 * The part of fetch's options that carries a body. `moved` hears of each chunk that was read,
 * and `failed` of a fault in reading one, which fetch would report as the network's.
 */
export function sending(
  { pieces, size = sizeOf(pieces) }: Content,
  headers: Record<string, string>,
  listener: { moved(): void; failed(fault: unknown): void; keepsRedirects: boolean },
): Sending {
  if (pieces.every((piece) => typeof piece === "string")) return { body: pieces.join("") };
  const isWhole = !pieces.some(isStream);
  if (isWhole && (size <= LARGEST_COPIED || !isNode())) return { body: new Blob(pieces as Blob[]) };

  if (!Number.isNaN(size)) headers["content-length"] = String(size);
  const chunks = chunksOfPieces(pieces);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const next = await chunks.next();
        listener.moved();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      } catch (fault) {
        listener.failed(fault);
        throw fault;
      }
    },
    async cancel() {
      await chunks.return();
    },
  });
  // With any other `redirect` or `window`, fetch keeps a copy of the whole body.
  return {
    body,
    duplex: "half",
    ...(!listener.keepsRedirects && { redirect: "error", window: null }),
  };
}

/** In bytes; NaN if a piece is a stream. */
export function sizeOf(pieces: readonly FileContent[]): number {
  const size = (piece: FileContent) => {
    if (typeof piece === "string") return new TextEncoder().encode(piece).length;
    return piece instanceof Uint8Array ? piece.length : isBlob(piece) ? piece.size : NaN;
  };
  return pieces.reduce((sum: number, piece) => sum + size(piece), 0);
}

/** Not every browser can iterate a stream. */
export async function* chunksOf(
  stream: ReadableStream<Uint8Array> | null,
): AsyncGenerator<Uint8Array> {
  const reader = stream?.getReader();
  while (reader) {
    const next = await reader.read();
    if (next.done) return;
    yield next.value;
  }
}

export function joined(chunks: readonly Uint8Array[]) {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

export function asBytes(content: Uint8Array): Bytes {
  type Node = { Buffer?: { from(b: ArrayBufferLike, at: number, n: number): unknown } };
  const { buffer, byteOffset, byteLength } = content;
  const wrapped = (globalThis as Node).Buffer?.from(buffer, byteOffset, byteLength);
  return (wrapped ?? content) as Bytes;
}

async function* chunksOfPieces(pieces: readonly FileContent[]): AsyncGenerator<Uint8Array, void> {
  for (const piece of pieces) {
    if (typeof piece === "string") {
      yield new TextEncoder().encode(piece);
    } else if (piece instanceof Uint8Array) {
      for (let at = 0; at < piece.length; at += CHUNK_BYTES)
        yield piece.subarray(at, at + CHUNK_BYTES);
    } else if (isBlob(piece)) {
      for (let at = 0; at < piece.size; at += CHUNK_BYTES) {
        yield new Uint8Array(await piece.slice(at, at + CHUNK_BYTES).arrayBuffer());
      }
    } else {
      // A stream that was opened with an encoding gives text.
      for await (const chunk of piece) yield* chunksOfPieces([chunk]);
    }
  }
}
