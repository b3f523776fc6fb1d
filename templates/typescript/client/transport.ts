/** Sending a request: the key, redirects, retries and time limits. */

import { type Answer, chunksOf, type ErrorPaths, failure, joined } from "./answers.js";
import { ApiError, type ClientOptions } from "./base.js";

const BUSY = [429, 503];

const ADDRESS = /^https?:\/\/[^/?#@\s]+(\/[^?#]*)?$/i;
const READS = ["GET", "HEAD"];
const REDIRECTS = [301, 302, 303, 307, 308];
const FOR_ANY_HOST = ["accept", "accept-encoding", "range"];
const RETRIES = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1; // A longer one fires at once.
const MAX_REDIRECTS = 10;
const MAX_ERROR_BYTES = 2 ** 20;
const TRANSFER_PATIENCE = 10; // A server may go quiet while it packs or unpacks an archive.
const SHORTEST_SECRET = 8; // A shorter key would be found inside ordinary words.

export interface Connection {
  baseUrl?: string;
  baseUrlEnv?: string;
  apiKeyEnv?: string;
  apiKeyHeader?: string;
  errors?: ErrorPaths;
}

export interface Outgoing {
  verb: string;
  target: string;
  headers: Record<string, string>;
  content?: string | Uint8Array | AsyncIterator<Uint8Array> | undefined;
  /** Whether it may take any time, as long as bytes keep coming. */
  isTransfer?: boolean;
  signal?: AbortSignal | undefined;
}

/** `alive` tells the timer that a transfer is moving. */
export type Read<T> = (response: Response, alive: () => void) => Promise<T>;

export class Transport {
  readonly #errors: ErrorPaths;
  readonly #timeoutMs: number;
  readonly #baseUrl: string;
  readonly #key: string;
  readonly #headers: Record<string, string> = { accept: "application/json" };

  constructor(connection: Connection, options: ClientOptions) {
    // A bare key or address would be ignored, in favour of the environment's.
    if (typeof options !== "object") throw new TypeError("expected { apiKey, baseUrl }");
    const { apiKeyEnv, apiKeyHeader } = connection;
    const url = options.baseUrl || env(connection.baseUrlEnv) || connection.baseUrl || "";
    this.#errors = connection.errors ?? {};
    this.#timeoutMs = options.timeoutMs ?? 60_000;
    this.#baseUrl = url.trim().replace(/\/+$/, "");
    this.#key = (options.apiKey || env(apiKeyEnv)).trim();
    if (!(this.#timeoutMs > 0)) throw new TypeError("timeoutMs must be above 0");
    if (!ADDRESS.test(this.#baseUrl)) {
      const form = "https://host/path, with no user, query or fragment";
      throw new TypeError(`the client needs a baseUrl like ${form}`);
    }
    if (apiKeyEnv && !this.#key) {
      throw new TypeError(`no API key: pass apiKey, or set ${apiKeyEnv}`);
    }
    const proof = apiKeyHeader
      ? { [apiKeyHeader]: this.#key }
      : { authorization: `Bearer ${this.#key}` };
    for (const [name, value] of Object.entries({ ...(this.#key && proof), ...options.headers })) {
      if (!isHeaderText(value)) {
        throw new TypeError(`the ${name} header must be one line of ASCII`);
      }
      this.#headers[name.toLowerCase()] = value;
    }
  }

  fetch(request: Outgoing): Promise<Answer> {
    return this.send(request, this.whole);
  }

  readonly whole: Read<Answer> = async (response) => ({
    status: response.status,
    content: new Uint8Array(await response.arrayBuffer()),
    mediaType: response.headers.get("content-type") ?? "",
    redact: (text) => this.#redact(text),
  });

  /** A read is tried again while the server is busy. A write never is. */
  async send<T>(request: Outgoing, read: Read<T>): Promise<T> {
    for (let attempt = 0; attempt < RETRIES && READS.includes(request.verb); attempt++) {
      try {
        return await this.sendOnce(request, read);
      } catch (error) {
        if (!isBusy(error)) throw error;
        const asked = error.retryAfterSec;
        const waitMs = asked === undefined ? FIRST_WAIT_MS * 2 ** attempt : asked * 1000;
        if (waitMs > LONGEST_WAIT_MS) throw error;
        await sleep(waitMs, request.signal);
      }
    }
    return this.sendOnce(request, read);
  }

  async sendOnce<T>(request: Outgoing, read: Read<T>): Promise<T> {
    const quietMs = this.#timeoutMs * (request.isTransfer ? TRANSFER_PATIENCE : 1);
    const subject = `${request.verb} ${request.target.split("?")[0]}`;
    const late = new ApiError(0, "timeout", `${subject} timed out after ${quietMs / 1000} s`);
    const control = new AbortController();
    const cancel = () => control.abort(request.signal?.reason);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOver = false;
    const alive = () => {
      clearTimeout(timer);
      if (isOver) return;
      timer = setTimeout(() => control.abort(late), Math.min(quietMs, LONGEST_TIMER_MS));
    };
    request.signal?.throwIfAborted();
    request.signal?.addEventListener("abort", cancel);
    alive();
    try {
      const response = await this.#follow(request, control.signal, alive);
      if (!response.ok) throw await this.#failure(response);
      return await read(response, alive);
    } catch (error) {
      control.signal.throwIfAborted();
      control.abort(); // Frees the connection.
      if (!(error instanceof TypeError)) throw error;
      // That is how fetch reports the network's faults.
      const { cause } = error as { cause?: Error };
      const message = this.#redact(`${subject}: ${cause?.message || error.message}`);
      throw new ApiError(0, "connection_failed", message);
    } finally {
      isOver = true;
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", cancel);
    }
  }

  async #follow(request: Outgoing, signal: AbortSignal, alive: () => void) {
    let url = new URL(this.#baseUrl + request.target);
    let headers = Object.entries({ ...this.#headers, ...request.headers });
    for (let left = READS.includes(request.verb) ? MAX_REDIRECTS : 0; ; left--) {
      const init = { method: request.verb, headers, signal, ...bodyOf(request, alive) };
      const response = await fetch(url, init as RequestInit);
      const location = response.headers.get("location");
      if (!(left && location && REDIRECTS.includes(response.status))) return response;
      const onward = new URL(location, url);
      if (![url.protocol, "https:"].includes(onward.protocol)) return response;
      await response.body?.cancel();
      if (onward.origin !== url.origin) {
        headers = headers.filter(([name]) => FOR_ANY_HOST.includes(name));
      }
      url = onward;
    }
  }

  async #failure(response: Response): Promise<ApiError> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      for await (const chunk of chunksOf(response.body)) {
        chunks.push(chunk);
        if ((size += chunk.length) > MAX_ERROR_BYTES) break;
      }
    } catch {
      // The status says enough.
    }
    const said = this.#redact(new TextDecoder().decode(joined(chunks)));
    return failure(response, said, this.#errors);
  }

  /** Some servers repeat a key that they refuse. */
  #redact(text: string): string {
    if (this.#key.length < SHORTEST_SECRET) return text;
    const escaped = this.#key.replace(/\//g, "\\/");
    return text.split(this.#key).join("[redacted]").split(escaped).join("[redacted]");
  }
}

export function isBusy(error: unknown): error is ApiError {
  return error instanceof ApiError && BUSY.includes(error.status);
}

export function isHeaderText(text: string): boolean {
  return /^[ -~]*$/.test(text) && text === text.trim();
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
    signal?.addEventListener("abort", wake);
  });
}

function bodyOf({ content }: Outgoing, alive: () => void): object {
  if (typeof content !== "object" || content instanceof Uint8Array) {
    return { body: content, redirect: "manual" };
  }
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await content.next();
      alive();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
  // With any other `redirect` or `window`, fetch keeps a copy of the whole body.
  return { body, duplex: "half", redirect: "error", window: null };
}

function env(name: string | undefined): string {
  type Node = { process?: { env: Record<string, string | undefined> } };
  return (name && (globalThis as Node).process?.env[name]) || "";
}
