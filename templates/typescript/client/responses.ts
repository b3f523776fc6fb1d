/** A response as it arrives, and the steps of reading one. */

import { fromJson, parseJson, type Shape, ValidationError } from "../_runtime/index.js";
import { ApiError, type ApiResponse } from "./base.js";
import { asBytes, joined } from "./contents.js";
import type { Reading } from "./operations.js";
import type { Redact } from "./redacting.js";
import type { Session } from "./settings.js";

const MOST_UNWANTED_BYTES = 2 ** 20;

/** A response whose body is still to come. */
export interface Incoming {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  readonly url: URL;
  /** The request's Accept header. */
  readonly accept: string;
  /** The body, once `whole` has read it. */
  content?: Uint8Array;
  /** Decoded. Reading to the end or leaving the loop closes the response. */
  readonly chunks: AsyncIterable<Uint8Array>;
  readonly redact: Redact;
  /** For a stream, which its owner may keep open: it no longer holds up other calls. */
  detach(): void;
  close(): void;
}

/** What a method returns. The interface of its service has the type. */
export function result<T>(session: Session, response: Incoming, data: unknown): T {
  if (!session.withResponse) return data as T;
  const { status, headers, content = new Uint8Array() } = response;
  return { data, status, headers, content: asBytes(content) } satisfies ApiResponse<unknown> as T;
}

export function decodeJson(response: Incoming, text: string, shape: Shape, lenient: boolean) {
  try {
    return fromJson(shape, text, lenient);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
  }
  // The problems quote the body, so they are found again in one without secrets.
  const clean = response.redact(text);
  let message = "it does not fit its type";
  try {
    fromJson(shape, clean, lenient);
  } catch (error) {
    message = new ValidationError("The response", (error as ValidationError).problems).message;
  }
  throw invalid(response, message, jsonOrText(clean));
}

export function invalid({ status, headers, redact }: Incoming, message: string, body?: unknown) {
  return new ApiError(status, "invalid_answer", redact(message), { body, headers });
}

/** Uses a response's data. If a key that it needs did not come, that is the server's fault. */
export function blaming<T>(response: Incoming, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw error instanceof ValidationError ? invalid(response, error.message) : error;
  }
}

export function incomplete(response: Incoming, message: string): ApiError {
  response.close();
  return new ApiError(response.status, "incomplete_download", message);
}

export function tooLarge({ status, headers }: Incoming, most: number): ApiError {
  const message = `it holds more than ${most} bytes at once; raise maxResponseBytes to read it`;
  return new ApiError(status, "too_large", message, { headers });
}

export async function whole(response: Incoming, most: number, source = response.chunks) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    if ((size += chunk.length) > most) throw tooLarge(response, most);
    chunks.push(chunk);
  }
  const content = joined(chunks);
  response.content = content;
  return content;
}

/** The chunks of a file. */
export async function* received(response: Incoming): AsyncGenerator<Uint8Array, void> {
  const { headers } = response;
  const stated = headers.has("content-encoding") ? null : headers.get("content-length");
  let size = 0;
  try {
    for await (const chunk of response.chunks) {
      size += chunk.length;
      yield chunk;
    }
  } catch (error) {
    const isCut = error instanceof ApiError && error.code !== "timeout";
    throw isCut ? incomplete(response, "it was cut short") : error;
  }
  if (size < Number(stated)) throw incomplete(response, "it was cut short");
}

/** The start of a body that the call's outcome does not depend on, as far as it comes. */
export async function beginning(response: Incoming): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of response.chunks) {
      chunks.push(chunk);
      if ((size += chunk.length) > MOST_UNWANTED_BYTES) break;
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error; // The caller has aborted.
  }
  return decoderFor(response.headers.get("content-type") ?? "").decode(joined(chunks));
}

export function jsonOrText(text: string): unknown {
  try {
    return parseJson(text).data;
  } catch {
    return text;
  }
}

/** The readings of a status's code, or else of its range, or else the default ones. */
export function byStatus(all: readonly Reading[], status: number | string): Reading[] | undefined {
  return [String(status), `${String(status)[0]}XX`, "default"]
    .map((wanted) => all.filter(([listed]) => listed === wanted))
    .find((found) => found.length > 0);
}

export function decoderFor(media: string) {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(media)?.[1]);
  } catch {
    return new TextDecoder(); // The charset is unknown.
  }
}
