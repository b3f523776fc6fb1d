/** From a response to an error, with what the server itself says of it. */

import { fromJson, isObject, own, ValidationError } from "../_runtime/index.js";
import { ApiError } from "./base.js";
import type { ErrorPaths, Reading } from "./operations.js";
import { beginning, byStatus, type Incoming, jsonOrText } from "./responses.js";

const USUAL_PATHS: ErrorPaths = {
  code: ["error.code", "code"],
  message: [
    "error.message",
    "message",
    "detail",
    "error",
    "Message",
    "errors.message",
    "errors.detail",
    "errors",
  ],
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
  const part = <T>(name: string, ...kinds: string[]) => partOf<T>(body, paths, name, kinds);
  const waits = [part<number>("retry_after_sec", "number"), retryAfter(headers)];
  return new ApiError(
    status,
    String(part("code", "string", "number") ?? "unknown_error"),
    part<string>("message", "string") || excerpt(text) || redact(statusText),
    {
      param: part<string>("param", "string"),
      details: part("details", "object", "string"),
      retryAfterSec: waits.find((s) => s !== undefined && s >= 0 && s < Infinity),
      requestId: part<string>("request_id", "string") || headers.get("x-request-id") || undefined,
      body,
      data: modelOf(text, byStatus(declared, status) ?? []),
      headers,
    },
  );
}

/** For a success that does not fit its type. Some servers send their errors so. */
export function misfit(
  { status, code, message, body, headers }: ApiError,
  text: string,
  declared: readonly Reading[],
  paths: ErrorPaths,
): ApiError {
  const said = partOf<string>(body, paths, "message", ["string"]);
  const data = modelOf(text, [...(byStatus(declared, status) ?? []), ...(said ? declared : [])]);
  const full = said ? `the server says "${excerpt(said)}". ${message}` : message;
  return new ApiError(status, code, full, { body, data, headers });
}

/** What a dotted path leads to; through a list, what it leads to in each item. */
export function pluck(data: unknown, path: string): unknown {
  if (Array.isArray(data)) return data.map((item) => pluck(item, path));
  const [key = "", ...rest] = path.split(".");
  const value = (isObject(data) ? own(data, key) : null) ?? null;
  return rest.length ? pluck(value, rest.join(".")) : value;
}

/** Of a list of errors, the first counts. */
function partOf<T>(body: unknown, paths: ErrorPaths, name: string, kinds: string[]) {
  return (Array.isArray(body) ? [] : (paths[name] ?? USUAL_PATHS[name] ?? []))
    .map((path) => pluck(body, path))
    .map((value) => (Array.isArray(value) && !kinds.includes("object") ? value[0] : value))
    .find((value) => value !== null && kinds.includes(typeof value)) as T | undefined;
}

function excerpt(text: string): string {
  return text.slice(0, SHOWN_CHARACTERS).replace(/\s+/g, " ").trim();
}

function modelOf(text: string, readings: readonly Reading[]): unknown {
  for (const [, , shape] of readings) {
    if (typeof shape !== "object") continue;
    try {
      const model = fromJson(shape, text, true);
      // Reading a required key that did not come throws. Such a body is some other error.
      if (isObject(model)) Object.getOwnPropertyNames(model).forEach((key) => model[key]);
      return model;
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
    }
  }
  return undefined;
}

/** Seconds, or an HTTP date. That is in GMT even in the asctime form, which does not say so. */
function retryAfter(headers: Headers): number {
  const header = headers.get("retry-after") || "none";
  if (!Number.isNaN(Number(header))) return Number(header);
  const date = /:\d\d \d{4}$/.test(header) ? `${header} GMT` : header;
  return Math.max(0, Date.parse(date) - Date.now()) / 1000;
}
