/** Repeating a request until its response is final. */

import { identity } from "../_runtime/index.js";
import { refuse } from "./checks.js";
import { pluck } from "./errors.js";
import type { Operation } from "./operations.js";
import { prepare } from "./requests.js";
import { blaming, type Incoming, result } from "./responses.js";
import { hasNoBody, read } from "./results.js";
import type { Session } from "./settings.js";
import { isBusy, openOnce } from "./transport.js";
import { sleep } from "./waiting.js";

interface Polling {
  key: string;
  final: readonly unknown[];
  progress?: readonly string[];
  intervalMs: number;
  maxIntervalMs: number;
}

interface PollOptions<T> {
  onProgress?: ((response: T) => void) | undefined;
  pollIntervalMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** The wait doubles while nothing changes. A busy server only delays it. */
export async function poll<T>(
  session: Session,
  options: PollOptions<T>,
  operation: Operation & { polling: Polling },
): Promise<T> {
  const { key, final, progress = [], intervalMs, maxIntervalMs } = operation.polling;
  const { onProgress, signal, pollIntervalMs = intervalMs } = options;
  if (!(pollIntervalMs > 0)) refuse("pollIntervalMs", "must be above 0");
  const request = { ...prepare(operation, session.prefix), signal };
  const signals = [signal, session.options.signal];
  const longestMs = Math.max(pollIntervalMs, maxIntervalMs);
  let seen: string | undefined;
  let waitMs = pollIntervalMs;
  for (;;) {
    let response: Incoming;
    try {
      response = await openOnce(session, request);
    } catch (error) {
      if (!isBusy(error)) throw error;
      await sleep(Math.max(waitMs, (error.retryAfterSec ?? 0) * 1000), signals);
      waitMs = Math.min(waitMs * 2, longestMs);
      continue;
    }
    const model = (await hasNoBody(response)) ? null : await read(session, response, operation);
    const data = (model ?? {}) as Record<string, unknown>;
    const isFinal = final.includes(blaming(response, () => data[key]));
    const state = identity(progress.length ? progress.map((path) => pluck(data, path)) : data);
    if (model && state !== seen) await onProgress?.(data as T);
    if (isFinal) return result(session, response, data);
    waitMs = state !== seen ? pollIntervalMs : Math.min(waitMs * 2, longestMs);
    seen = state;
    await sleep(waitMs, signals);
  }
}
