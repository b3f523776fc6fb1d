/** What every service throws and returns, whatever carries its calls. */

export interface ErrorParts {
  param?: string | undefined;
  details?: unknown;
  retryAfterSec?: number | undefined;
  requestId?: string | undefined;
  body?: unknown;
}

/** A call failed. `status` is that of the answer, or 0 if none came. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;
  readonly param: string | undefined;
  readonly details: unknown;
  readonly retryAfterSec: number | undefined;
  readonly requestId: string | undefined;
  /** The answer's JSON value, or else its text. */
  readonly body: unknown;

  constructor(status: number, code: string, message: string, parts: ErrorParts = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.param = parts.param;
    this.details = parts.details;
    this.retryAfterSec = parts.retryAfterSec;
    this.requestId = parts.requestId;
    this.body = parts.body;
  }
}

/** Await it for one page, or use `for await` for the items of every page. */
export interface Pages<Page, Item>
  extends Pick<Promise<Page>, "then" | "catch" | "finally">, AsyncIterable<Item> {}

/** Node's Buffer where there is one, and elsewhere the Uint8Array that it extends. */
export type Bytes = typeof globalThis extends {
  Buffer: { alloc(size: number): infer Buffer };
}
  ? Buffer
  : Uint8Array;

export interface ClientOptions {
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
  /** Sent with every request. */
  headers?: Record<string, string> | undefined;
  /** The time that one request may take: 60 seconds unless given. */
  timeoutMs?: number | undefined;
}
