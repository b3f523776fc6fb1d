/** From a response that is no success to an error. */

import { fromJson, isObject, own, ValidationError } from "../_runtime/index.js";
import { ApiError } from "./base.js";
import type { ErrorPaths, Reading } from "./operations.js";
import { beginning, byStatus, type Incoming, jsonOrText } from "./responses.js";

const USUAL_PATHS: ErrorPaths = {
  code: ["error.code", "code"],
  message: ["error.message", "message", "detail", "error"],
};
const SHOWN_CHARACTERS = 200;

/** What the body says wins over what the headers say. */
export async function failure(
  response: Incoming,
  declared: readonly Reading[],
  paths: ErrorPaths,
): Promise<ApiError> {
  const { status, statusText, headers, redact } = response;
  const text = redact(await beginning(response));
  const body = jsonOrText(text);
  const part = <T>(name: string, ...kinds: string[]) =>
    (Array.isArray(body) ? [] : (paths[name] ?? USUAL_PATHS[name] ?? []))
      .map((path) => pluck(body, path))
      .find((value) => value !== null && kinds.includes(typeof value)) as T | undefined;
  const excerpt = text.slice(0, SHOWN_CHARACTERS).replace(/\s+/g, " ").trim();
  const waits = [part<number>("retry_after_sec", "number"), retryAfter(headers)];
  return new ApiError(
    status,
    String(part("code", "string", "number") ?? "unknown_error"),
    part<string>("message", "string") || excerpt || redact(statusText),
    {
      param: part<string>("param", "string"),
      details: part("details", "object", "string"),
      retryAfterSec: waits.find((s) => s !== undefined && s >= 0 && s < Infinity),
      requestId: part<string>("request_id", "string") || headers.get("x-request-id") || undefined,
      body,
      data: modelOf(text, byStatus(declared, status)?.[0]),
      headers,
    },
  );
}

/** What a dotted path leads to; through a list, what it leads to in each item. */
export function pluck(data: unknown, path: string): unknown {
  if (Array.isArray(data)) return data.map((item) => pluck(item, path));
  const [key = "", ...rest] = path.split(".");
  const value = (isObject(data) ? own(data, key) : null) ?? null;
  return rest.length ? pluck(value, rest.join(".")) : value;
}

function modelOf(text: string, reading: Reading | undefined): unknown {
  if (typeof reading?.[2] !== "object") return undefined;
  try {
    const model = fromJson(reading[2], text, true);
    // Reading a required key that did not come throws. Such a body is some other error.
    if (isObject(model)) Object.getOwnPropertyNames(model).forEach((key) => model[key]);
    return model;
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return undefined;
  }
}

/** Seconds, or an HTTP date. That is in GMT even in the asctime form, which does not say so. */
function retryAfter(headers: Headers): number {
  const header = headers.get("retry-after") || "none";
  if (!Number.isNaN(Number(header))) return Number(header);
  const date = /:\d\d \d{4}$/.test(header) ? `${header} GMT` : header;
  return Math.max(0, Date.parse(date) - Date.now()) / 1000;
}
