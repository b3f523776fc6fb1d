/**
 * Compressed bodies in Node.js, whose fetch passes a cut-off one off as whole.
 *
 * The dispatcher here hides `Content-Encoding` from fetch, and zlib then decodes the body
 * strictly. Where fetch takes no dispatcher, it sees the header and decodes as usual.
 */

import { ApiError } from "./base.js";
import { load } from "./node.js";

const DECODERS = {
  gzip: "createUnzip",
  "x-gzip": "createUnzip",
  deflate: "createUnzip",
  br: "createBrotliDecompress",
  zstd: "createZstdDecompress",
} as const;

type Coding = keyof typeof DECODERS;

/** undici calls the first up to its version 7, and the second since. */
interface Handler {
  onHeaders?(status: number, raw: unknown[], ...rest: unknown[]): unknown;
  onResponseStart?(
    controller: { rawHeaders?: unknown },
    status: number,
    headers: Record<string, unknown>,
    ...rest: unknown[]
  ): unknown;
}

interface Dispatcher {
  isMockActive?: boolean | undefined;
  dispatch(options: unknown, handler: Handler): unknown;
}

/** A dispatcher for one request. It passes that on to the program's global one. */
export class Undecoded implements Dispatcher {
  /** The header that was hidden, if any. */
  coding: Coding | undefined;

  get isMockActive(): boolean | undefined {
    return globalDispatcher(1)?.isMockActive;
  }

  dispatch(options: unknown, handler: Handler): unknown {
    const { onHeaders, onResponseStart } = handler;
    const self = this;
    if (onHeaders) {
      handler.onHeaders = function (status, raw, ...rest) {
        return onHeaders.call(this, status, self.#hide(raw), ...rest);
      };
    } else if (onResponseStart) {
      handler.onResponseStart = function (controller, status, headers, ...rest) {
        const { rawHeaders } = controller;
        if (Array.isArray(rawHeaders)) controller.rawHeaders = self.#hide(rawHeaders);
        const { "content-encoding": coding, ...others } = headers;
        const isHidden = self.#hide(["content-encoding", coding]).length === 0;
        return onResponseStart.call(this, controller, status, isHidden ? others : headers, ...rest);
      };
    }
    const dispatcher = (onHeaders ? undefined : globalDispatcher(2)) ?? globalDispatcher(1);
    return dispatcher!.dispatch(options, handler);
  }

  /** `raw` is names and values in turn. */
  #hide(raw: unknown[]): unknown[] {
    const isName = (each: unknown, at: number) =>
      at % 2 === 0 && String(each).toLowerCase() === "content-encoding";
    const at = raw.findIndex(isName);
    const coding = String(raw[at + 1])
      .trim()
      .toLowerCase();
    if (at < 0 || !Object.keys(DECODERS).includes(coding)) return raw;
    this.coding = coding as Coding;
    return [...raw.slice(0, at), ...raw.slice(at + 2)];
  }
}

/** It decodes only as fast as it is read, so a small body cannot fill the memory. */
export async function* decoded(
  chunks: AsyncIterable<Uint8Array>,
  coding: Coding,
  status: number,
): AsyncGenerator<Uint8Array, void, undefined> {
  const decoder = (await load("zlib"))[DECODERS[coding]]?.();
  if (!decoder) throw new ApiError(status, "invalid_answer", `it is compressed with ${coding}`);
  // A fault on either side ends the decoder with it, and is thrown below.
  (await load("stream/promises")).pipeline(chunks, decoder).catch(() => {});
  yield* decoder;
}

function globalDispatcher(version: number): Dispatcher | undefined {
  const symbol = Symbol.for(`undici.globalDispatcher.${version}`);
  return (globalThis as { [key: symbol]: Dispatcher | undefined })[symbol];
}
