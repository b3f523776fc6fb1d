/** What every service takes, throws and returns, whatever carries its calls. */

export type { FileContent } from "../_runtime/files.js";

export interface ErrorParts {
  param?: string | undefined;
  details?: unknown;
  retryAfterSec?: number | undefined;
  requestId?: string | undefined;
  body?: unknown;
  data?: unknown;
  headers?: Headers | undefined;
}

/** A call failed. `status` is that of the response, or 0 if none came. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;
  readonly param: string | undefined;
  readonly details: unknown;
  readonly retryAfterSec: number | undefined;
  readonly requestId: string | undefined;
  /** The response's JSON value, or else its text. */
  readonly body: unknown;
  /** The model that the operation declares for this status, if the body fits it. */
  readonly data: unknown;
  readonly #headers: Headers;

  constructor(status: number, code: string, message: string, parts: ErrorParts = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.param = parts.param;
    this.details = parts.details;
    this.retryAfterSec = parts.retryAfterSec;
    this.requestId = parts.requestId;
    this.body = parts.body;
    this.data = parts.data;
    this.#headers = parts.headers ?? new Headers();
  }

  /** The response's. They may set a session's cookie, so logging the error leaves them out. */
  get headers(): Headers {
    return this.#headers;
  }
}

export interface ApiResponse<Data> {
  readonly data: Data;
  readonly status: number;
  readonly headers: Headers;
  /** The body as it came, even if none is declared. Empty if it is streamed or saved. */
  readonly content: Bytes;
}

/** Await it for one page, or use `for await` for the items of every page. */
export interface Pages<Page, Item>
  extends Pick<Promise<Page>, "then" | "catch" | "finally">, AsyncIterable<Item> {
  pages(): AsyncIterable<Page>;
}

/** The request is sent when `for await` begins. Leaving the loop closes the connection. */
export interface Stream<Item> extends AsyncIterable<Item> {
  /** Ends the stream from outside its loop. */
  close(): void;
}

export interface EventStream<Item> extends Stream<Item> {
  /** The same items, each with the other fields of its event. */
  events(): AsyncIterable<ServerEvent<Item>>;
}

export interface ServerEvent<Data> {
  readonly event: string;
  /** The last id that the server has given. */
  readonly id: string | undefined;
  /** The milliseconds that the server last asked to be left before reconnecting. */
  readonly retry: number | undefined;
  readonly data: Data;
}

/** A service whose methods give the status and the headers as well. */
export type WithResponse<Service> = {
  readonly [Name in keyof Service]: Service[Name] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Responded<Result>
    : never;
};

export type ServicesWithResponse<Client> = {
  readonly [Name in Exclude<keyof Client, "withOptions" | "withResponse">]: WithResponse<
    Client[Name]
  >;
};

type Responded<Result> = Result extends { then: unknown }
  ? Promise<ApiResponse<Awaited<Result>>>
  : Result extends AsyncIterable<unknown>
    ? Promise<ApiResponse<Result>>
    : WithResponse<Result>;

/** Node's Buffer where there is one, and elsewhere the Uint8Array that it extends. */
export type Bytes = typeof globalThis extends {
  Buffer: { alloc(size: number): infer Buffer };
}
  ? Buffer
  : Uint8Array;

/** A key or a token, or a user and a password. */
export type Secret = string | readonly [user: string, password: string];

/** A secret, or a function that is asked for one before each request. */
export type SecretSource = Secret | (() => Secret | Promise<Secret>);

export interface ClientOptions<Scheme extends string = string> {
  /** Credentials, by the name of their security scheme. */
  auth?: { readonly [name in Scheme]?: SecretSource | undefined } | undefined;
  /** Short for `auth`, where one secret is all that an operation needs. */
  apiKey?: SecretSource | undefined;
  baseUrl?: string | undefined;
  /** Sent with every request. */
  headers?: Record<string, string> | undefined;
  /** The time that one request may take: 60 seconds unless given. */
  timeoutMs?: number | undefined;
  /** How often a read is repeated after a 429 or a 503: 3 times unless given. */
  maxRetries?: number | undefined;
  /** The most that is held in memory of one response or event: 128 MiB unless given. */
  maxResponseBytes?: number | undefined;
  /** Whether a response must fit its schema exactly. */
  strict?: boolean | undefined;
  /** Aborts every call in flight. `withOptions` gives one call a signal of its own. */
  signal?: AbortSignal | undefined;
  /** Sends the requests, in place of the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}
