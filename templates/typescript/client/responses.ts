/** From a response to a result, by its real status and media type. */

import { accepts, fromJson, parseJson, type Shape, ValidationError } from "../_runtime/index.js";
import { ApiError, type ApiResponse } from "./base.js";
import { essence, isJsonMedia } from "./checks.js";
import { asBytes, joined } from "./contents.js";
import type { Redact } from "./credentials.js";
import type { Reading } from "./operations.js";
import type { Session } from "./settings.js";

const WITHOUT_BODY = [204, 205, 304];
const MOST_UNWANTED_BYTES = 2 ** 20;

/** A response whose body is still to come. */
export interface Incoming {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  readonly url: URL;
  /** Decoded. Reading to the end or leaving the loop closes the response. */
  readonly chunks: AsyncIterable<Uint8Array>;
  readonly redact: Redact;
  /** For a stream, which its owner may keep open: it no longer holds up other calls. */
  detach(): void;
  close(): void;
}

/** The data of a whole response. */
export async function read(
  { options }: Session,
  response: Incoming,
  results: readonly Reading[],
): Promise<unknown> {
  const media = response.headers.get("content-type") ?? "";
  const forStatus = byStatus(results, response.status) ?? byStatus(results, results[0]![0])!;
  const as = WITHOUT_BODY.includes(response.status) ? "nothing" : byMedia(forStatus, media)[2];
  if (as === "nothing") return void (await beginning(response));
  const content = await whole(response, options.maxResponseBytes);
  if (as === "bytes") return asBytes(content);
  if (as === "text") return decoderFor(media).decode(content);
  if (content.length === 0 && accepts(as, null)) return null;
  return decodeJson(response, utf8(response, content), as, !options.strict);
}

/** What a method returns. The interface of its service has the type. */
export function result<T>(session: Session, response: Incoming, data: unknown): T {
  const { status, headers } = response;
  return (
    session.withResponse ? ({ data, status, headers } satisfies ApiResponse<unknown>) : data
  ) as T;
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
  return joined(chunks);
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

function byMedia(readings: readonly Reading[], media: string): Reading {
  const name = essence(media);
  const tests = [
    (listed: string) => listed === name,
    (listed: string) => isJsonMedia(listed) && isJsonMedia(name),
    (listed: string) => listed === `${name.split("/")[0]}/*`,
    (listed: string) => listed === "*/*",
  ];
  const found = tests.map((test) => readings.find(([, listed]) => test(listed)));
  return found.find(Boolean) ?? readings[0]!;
}

function decoderFor(media: string) {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(media)?.[1]);
  } catch {
    return new TextDecoder(); // The charset is unknown.
  }
}

function utf8(response: Incoming, content: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    throw invalid(response, "it is not JSON in UTF-8");
  }
}
