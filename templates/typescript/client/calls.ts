/** The ways to carry out a call: once, page by page, or until its answer is final. */

import { ValidationError } from "../_runtime/index.js";
import { pluck, type Reader } from "./answers.js";
import { ApiError, type Pages } from "./base.js";
import { Draft, refuse } from "./requests.js";
import { isBusy, sleep, type Transport } from "./transport.js";

interface Polling {
  key: string;
  final: readonly unknown[];
  progress: readonly string[];
  intervalMs: number;
  maxIntervalMs: number;
}

interface PollOptions<T> {
  onProgress?: ((answer: T) => void) | undefined;
  pollIntervalMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export class Call extends Draft {
  readonly transport: Transport;

  constructor(transport: Transport, verb: string, prefix: string, route: string) {
    super(verb, prefix, route);
    this.transport = transport;
  }

  async send<T>(read: Reader<T>): Promise<T> {
    return read(await this.transport.fetch(this.request()));
  }

  convert<T, U>(read: Reader<T>, extension: (answer: T) => U): Promise<U> {
    return this.send((answer) => {
      try {
        return extension(read(answer));
      } catch (error) {
        if (!(error instanceof ValidationError)) throw error;
        throw new ApiError(answer.status, "invalid_answer", answer.redact(error.message));
      }
    });
  }

  pages<Page, Item>(
    read: Reader<Page>,
    itemsOf: (page: Page) => readonly Item[] | null | undefined,
    nextKey: string,
    cursorKey: string,
  ): Pages<Page, Item> {
    const call = this;
    return {
      then: (onPage, onError) => call.send(read).then(onPage, onError),
      catch: (onError) => call.send(read).catch(onError),
      finally: (onEnd) => call.send(read).finally(onEnd),
      async *[Symbol.asyncIterator]() {
        const seen = new Set<string>();
        for (let request = call.request(); ; ) {
          seen.add(request.target);
          const answer = await call.transport.fetch(request);
          const page = read(answer);
          const cursor = (page as Record<string, unknown>)[nextKey] ?? "";
          yield* itemsOf(page) ?? [];
          if (cursor === "") return;
          request = call.request([cursorKey, cursor]);
          if (seen.has(request.target)) {
            const message = "the server gave the cursor of an earlier page";
            throw new ApiError(answer.status, "repeated_cursor", message);
          }
        }
      },
    };
  }

  /** The wait doubles while nothing changes. A busy server only delays it. */
  async poll<T>(read: Reader<T>, options: PollOptions<T>, how: Polling): Promise<T> {
    const { onProgress, signal, pollIntervalMs = how.intervalMs } = options;
    if (!(pollIntervalMs > 0)) refuse("pollIntervalMs", "must be above 0");
    const longestMs = Math.max(pollIntervalMs, how.maxIntervalMs);
    let seen: string | undefined;
    let waitMs = pollIntervalMs;
    for (;;) {
      let data: T;
      try {
        const request = { ...this.request(), signal };
        data = read(await this.transport.sendOnce(request, this.transport.whole));
      } catch (error) {
        if (!isBusy(error)) throw error;
        await sleep(Math.max(waitMs, (error.retryAfterSec ?? 0) * 1000), signal);
        waitMs = Math.min(waitMs * 2, longestMs);
        continue;
      }
      const watched = how.progress.map((path) => pluck(data, path));
      const state = JSON.stringify(watched.length ? watched : data);
      if (state !== seen) await onProgress?.(data);
      if (how.final.includes((data as Record<string, unknown>)[how.key])) return data;
      waitMs = state !== seen ? pollIntervalMs : Math.min(waitMs * 2, longestMs);
      seen = state;
      await sleep(waitMs, signal);
    }
  }
}
