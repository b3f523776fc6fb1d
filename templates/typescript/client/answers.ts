/** From an HTTP answer to a result or an error. */

import { codec, isObject, own, type Shape, ValidationError } from "../_runtime/index.js";
import { ApiError, type Bytes } from "./base.js";

export interface Answer {
  status: number;
  content: Uint8Array;
  mediaType: string;
  redact(text: string): string;
}

export type Reader<T> = (answer: Answer) => T;

/** For each part of an error, the dotted paths in a body that may hold it. */
export type ErrorPaths = Readonly<Record<string, readonly string[]>>;

const USUAL_PATHS: ErrorPaths = {
  code: ["error.code", "code"],
  message: ["error.message", "message", "detail", "error"],
};
const SHOWN_CHARACTERS = 200;

export const nothing: Reader<undefined> = () => undefined;

export const bytes: Reader<Bytes> = ({ content }) => asBytes(content);

export const text: Reader<string> = ({ content, mediaType }) => {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(mediaType)?.[1]).decode(content);
  } catch {
    return new TextDecoder().decode(content); // The charset is unknown.
  }
};

/** Reads leniently, so that a newer server breaks nothing. */
export function json<T>(shape: Shape): Reader<T> {
  const { parse, validate } = codec<T>(shape);
  return ({ status, content, redact }) => {
    const said = new TextDecoder().decode(content);
    try {
      return parse(JSON.parse(said), { lenient: true });
    } catch (error) {
      if (error instanceof SyntaxError) {
        throw new ApiError(status, "invalid_answer", "it is not JSON");
      }
      if (!(error instanceof ValidationError)) throw error;
    }
    const body: unknown = JSON.parse(redact(said));
    const { message } = new ValidationError("The answer", validate(body, { lenient: true }));
    throw new ApiError(status, "invalid_answer", message, { body });
  };
}

export function byStatus<T>(readers: Record<string, Reader<T>>): Reader<T> {
  const usual = readers["2XX"] ?? Object.values(readers)[0]!;
  return (answer) => (readers[answer.status] ?? usual)(answer);
}

export function asBytes(content: Uint8Array): Bytes {
  type Node = { Buffer?: { from(b: ArrayBufferLike, at: number, n: number): unknown } };
  const { buffer, byteOffset, byteLength } = content;
  const wrapped = (globalThis as Node).Buffer?.from(buffer, byteOffset, byteLength);
  return (wrapped ?? content) as Bytes;
}

export function joined(chunks: readonly Uint8Array[]) {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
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

/** What a dotted path leads to; through a list, what it leads to in each item. */
export function pluck(data: unknown, path: string): unknown {
  if (Array.isArray(data)) return data.map((item) => pluck(item, path));
  const [key = "", ...rest] = path.split(".");
  const value = (isObject(data) ? own(data, key) : null) ?? null;
  return rest.length ? pluck(value, rest.join(".")) : value;
}

/** What the body says wins over what the headers say. */
export function failure(response: Response, said: string, paths: ErrorPaths): ApiError {
  let body: unknown = said;
  try {
    body = JSON.parse(said);
  } catch {
    // A proxy's page, say.
  }
  const part = <T>(name: string, ...kinds: string[]) =>
    (Array.isArray(body) ? [] : (paths[name] ?? USUAL_PATHS[name] ?? []))
      .map((path) => pluck(body, path))
      .find((value) => value !== null && kinds.includes(typeof value)) as T | undefined;
  const { status, statusText, headers } = response;
  const excerpt = said.slice(0, SHOWN_CHARACTERS).replace(/\s+/g, " ").trim();
  const waits = [part<number>("retry_after_sec", "number"), retryAfter(headers)];
  return new ApiError(
    status,
    String(part("code", "string", "number") ?? "unknown_error"),
    part<string>("message", "string") || excerpt || statusText,
    {
      param: part<string>("param", "string"),
      details: part("details", "object", "string"),
      retryAfterSec: waits.find((s) => s !== undefined && s >= 0 && s < Infinity),
      requestId: part<string>("request_id", "string") || headers.get("x-request-id") || undefined,
      body,
    },
  );
}

/** Seconds, or an HTTP date. */
function retryAfter(headers: Headers): number {
  const header = headers.get("retry-after") || "none";
  const untilDate = Math.max(0, Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(Number(header)) ? untilDate : Number(header);
}
