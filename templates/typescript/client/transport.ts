/** Sending a request: credentials, redirects, retries and time limits. */

import { has } from "../_runtime/index.js";
import { ApiError } from "./base.js";
import { isStream } from "./bodies.js";
import { decoded, Undecoded } from "./compression.js";
import { chunksOf, sending } from "./contents.js";
import { type Proof, prove } from "./credentials.js";
import { failure } from "./errors.js";
import { isNode } from "./node.js";
import { SAFE_VERBS } from "./operations.js";
import { isOtherPart } from "./ranges.js";
import { type Redact, redactor } from "./redacting.js";
import { addHeader, type Outgoing, withQuery } from "./requests.js";
import { type Incoming, incomplete } from "./responses.js";
import type { Session } from "./settings.js";
import { escaped } from "./styles.js";
import { Deadline, sleep } from "./waiting.js";

const BUSY = [429, 503];
const FOLLOWING = ["GET", "HEAD"];
const REDIRECTS = [301, 302, 303, 307, 308];
const FOR_ANY_HOST = ["accept", "accept-encoding", "range"];
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const MAX_REDIRECTS = 10;
const TRANSFER_PATIENCE = 10; // A server may go quiet while it packs or unpacks an archive.

/** A success, whose body must be read or closed. A read is repeated while the server is busy. */
export async function open(session: Session, request: Outgoing): Promise<Incoming> {
  const { maxRetries, signal } = session.options;
  const isRepeatable =
    SAFE_VERBS.includes(request.operation.verb) && !request.content?.pieces.some(isStream);
  for (let attempt = 0; ; attempt++) {
    try {
      return await openOnce(session, request);
    } catch (error) {
      if (!(isRepeatable && attempt < maxRetries && isBusy(error))) throw error;
      const asked = error.retryAfterSec;
      if (asked !== undefined && asked * 1000 > LONGEST_WAIT_MS) throw error;
      const usualMs = Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS);
      await sleep(asked === undefined ? usualMs : asked * 1000, [signal, request.signal]);
    }
  }
}

export async function openOnce(session: Session, request: Outgoing): Promise<Incoming> {
  const { connection, options, pool } = session;
  const { security = connection.security, errors = [] } = request.operation;
  // Before the pool is entered, as the function that gives a token may itself call this client.
  const proofs = await prove(connection, security, options);
  const leavePool = await pool.enter([options.signal, request.signal]);
  let response: Incoming;
  try {
    response = await new Exchange(session, request, proofs, leavePool).start();
  } catch (error) {
    leavePool();
    throw error;
  }
  const range = request.headers["range"] ?? options.headers["range"];
  if (response.status === 206 && isOtherPart(response.headers, range)) {
    throw incomplete(response, "the server sent another part than the one that was asked for");
  }
  if (isSuccess(request, response.status)) return response;
  throw await failure(response, errors, connection.errors ?? {});
}

export function isBusy(error: unknown): error is ApiError {
  return error instanceof ApiError && BUSY.includes(error.status);
}

function isSuccess({ operation }: Outgoing, status: number): boolean {
  const isListed = () => operation.results.some(([listed]) => listed === String(status));
  return (status >= 200 && status < 300) || isListed();
}

/** One request and its response, from the first byte to the last. */
class Exchange {
  readonly #session: Session;
  readonly #request: Outgoing;
  readonly #proofs: readonly Proof[];
  readonly #leavePool: () => void;
  readonly #subject: string;
  readonly #redact: Redact;
  readonly #deadline: Deadline;

  constructor(session: Session, request: Outgoing, proofs: Proof[], leavePool: () => void) {
    const { timeoutMs, headers, signal } = session.options;
    const { operation, target, isTransfer } = request;
    this.#session = session;
    this.#request = request;
    this.#proofs = proofs;
    this.#leavePool = leavePool;
    this.#redact = redactor(proofs, headers, operation);
    const path = typeof target === "string" ? target.split("?")[0] : target.pathname;
    this.#subject = `${operation.verb} ${path}`;
    const ms = isTransfer ? timeoutMs * TRANSFER_PATIENCE : timeoutMs;
    const late = () => this.#error("timeout", `timed out after ${ms / 1000} s`);
    this.#deadline = new Deadline(ms, late, [signal, request.signal]);
  }

  async start(): Promise<Incoming> {
    const { target } = this.#request;
    let url = this.#withKeys(
      new URL(typeof target === "string" ? this.#session.baseUrl + target : target),
    );
    let headers = this.#headers();
    let isHome = true;
    const follows = FOLLOWING.includes(this.#request.operation.verb);
    for (let left = follows ? MAX_REDIRECTS : 0; ; left--) {
      const dispatcher = isNode() && !this.#session.options.fetch ? new Undecoded() : undefined;
      const response = await this.#fetch(url, headers, dispatcher);
      const onward = left > 0 ? redirectOf(response, url) : undefined;
      if (!onward) return this.#incoming(response, url, headers["accept"]!, dispatcher);
      await response.body?.cancel().catch(() => {});
      isHome &&= onward.origin === url.origin;
      if (!isHome) {
        headers = Object.fromEntries(
          Object.entries(headers).filter(([n]) => FOR_ANY_HOST.includes(n)),
        );
      }
      url = isHome ? this.#withKeys(onward) : onward;
    }
  }

  /** An address that a server gave may hold them already. */
  #withKeys(url: URL): URL {
    const pairs = this.#proofs
      .filter(
        ({ credential }) => credential.place === "query" && !url.searchParams.has(credential.key),
      )
      .map(({ credential, text }) => `${escaped(credential.key)}=${escaped(text)}`);
    return pairs.length > 0 ? new URL(withQuery(url.href, pairs.join("&"))) : url;
  }

  #headers(): Record<string, string> {
    const { options } = this.#session;
    const { content, operation } = this.#request;
    const headers: Record<string, string> = { accept: operation.accept ?? "application/json" };
    // Nothing would tell if the user's own fetch had decoded only a part.
    if (isNode() && options.fetch) headers["accept-encoding"] = "identity";
    for (const given of [options.headers, this.#request.headers]) {
      for (const [name, text] of Object.entries(given)) addHeader(headers, name, text);
    }
    for (const { credential, text } of this.#proofs) {
      const { place, key } = credential;
      if (place === "cookie") addHeader(headers, "cookie", `${key}=${text}`);
      if (place === "header" && !has(headers, key.toLowerCase())) addHeader(headers, key, text);
    }
    // A parameter may name the media type, unless that holds a boundary.
    const isNamed = has(this.#request.headers, "content-type");
    if (content && (!isNamed || content.media.startsWith("multipart/"))) {
      headers["content-type"] = content.media;
    }
    delete headers["content-length"]; // Some descriptions make it a parameter.
    return headers;
  }

  async #fetch(url: URL, headers: Record<string, string>, dispatcher?: Undecoded) {
    const { operation, content } = this.#request;
    const deadline = this.#deadline;
    const body =
      content &&
      sending(content, headers, {
        moved: () => deadline.restart(),
        failed: (fault) => deadline.abort(fault),
        keepsRedirects: operation.results.some(([status]) => status.startsWith("3")),
      });
    const init: object = {
      method: operation.verb,
      headers,
      signal: deadline.signal,
      redirect: "manual",
      ...body,
      ...(dispatcher && { dispatcher }),
    };
    try {
      const send = this.#session.options.fetch ?? fetch;
      return await send(url.href, init as RequestInit);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #incoming(
    response: Response,
    url: URL,
    accept: string,
    dispatcher: Undecoded | undefined,
  ): Incoming {
    const { status, statusText } = response;
    const coding = dispatcher?.coding;
    const headers = coding ? new Headers(response.headers) : response.headers;
    if (coding) headers.set("content-encoding", coding);
    const raw = chunksOf(response.body);
    return {
      status,
      statusText,
      headers,
      url,
      accept,
      redact: this.#redact,
      chunks: this.#watched(coding && response.body ? decoded(raw, coding, status) : raw, status),
      detach: () => {
        this.#leavePool();
        this.#deadline.pause();
      },
      close: () => this.#close(),
    };
  }

  /** In a transfer, only the wait for the server counts, and each chunk starts it anew. */
  async *#watched(chunks: AsyncIterable<Uint8Array>, status: number): AsyncGenerator<Uint8Array> {
    const [deadline, { isTransfer }] = [this.#deadline, this.#request];
    let isWhole = false;
    try {
      if (isTransfer) deadline.restart();
      for await (const chunk of chunks) {
        if (isTransfer) deadline.pause();
        yield chunk;
        if (isTransfer) deadline.restart();
      }
      isWhole = true;
    } catch (error) {
      // Only zlib's errors have a number of their own.
      if (deadline.signal.aborted || !("errno" in (error as object))) throw this.#explain(error);
      throw new ApiError(status, "invalid_answer", "its compressed body is cut off or damaged");
    } finally {
      if (!isWhole) this.#close();
      deadline.end();
      this.#leavePool();
    }
  }

  #close(): void {
    this.#deadline.abort();
    this.#leavePool();
  }

  /** Closes the exchange, and gives the error that its caller is to see. */
  #explain(error: unknown): unknown {
    const { aborted, reason } = this.#deadline.signal;
    this.#close();
    if (aborted) return reason;
    // That is how fetch reports the network's faults.
    if (!(error instanceof TypeError)) return error;
    const { cause } = error as { cause?: Error };
    return this.#error("connection_failed", `failed: ${cause?.message || error.message}`);
  }

  #error(code: string, what: string): ApiError {
    return new ApiError(0, code, this.#redact(`${this.#subject} ${what}`));
  }
}

/** Where a redirect leads, unless that is no address, or one that is less secure. */
function redirectOf({ status, headers }: Response, from: URL): URL | undefined {
  const location = REDIRECTS.includes(status) && headers.get("location");
  const onward = location ? resolve(location, from) : undefined;
  return onward && [from.protocol, "https:"].includes(onward.protocol) ? onward : undefined;
}

/** An address that a server gave. One with a user in it is none that fetch takes. */
export function resolve(reference: string, from: URL): URL | undefined {
  try {
    const url = new URL(reference.replace(/#.*/s, ""), from);
    return url.username || url.password ? undefined : url;
  } catch {
    return undefined;
  }
}
