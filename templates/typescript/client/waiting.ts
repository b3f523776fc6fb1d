/** Waiting for time to pass, for a free connection, and for a server. */

const LONGEST_TIMER_MS = 2 ** 31 - 1; // A longer one fires at once.

type Signals = readonly (AbortSignal | undefined)[];

const watchers = /* @__PURE__ */ new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/**
 * Acts when any of the signals aborts, and gives the function that stops watching. A signal
 * gets one listener however many calls share it, since Node warns of more than ten.
 */
function watch(signals: Signals, act: (reason: unknown) => void): () => void {
  for (const signal of signals) signal?.throwIfAborted();
  for (const signal of signals) {
    if (signal && !watchers.has(signal)) {
      watchers.set(signal, new Set());
      signal.addEventListener("abort", () =>
        watchers.get(signal)!.forEach((f) => f(signal.reason)),
      );
    }
    if (signal) watchers.get(signal)!.add(act);
  }
  return () => signals.forEach((signal) => signal && watchers.get(signal)!.delete(act));
}

export function sleep(ms: number, signals: Signals): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = watch(signals, (reason) => {
      clearTimeout(timer);
      stop();
      reject(reason);
    });
    const wake = () => {
      stop();
      resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
  });
}

/** Bounds the requests in flight. Without it, fetch opens a socket for every call. */
export class Pool {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(size: number) {
    this.#free = size;
  }

  /** Gives the function that frees the place again, which may be called twice. */
  async enter(signals: Signals): Promise<() => void> {
    if (this.#free > 0) this.#free--;
    else await this.#turn(signals);
    let isFreed = false;
    return () => {
      if (isFreed) return;
      isFreed = true;
      const [next] = this.#waiting;
      if (next) next();
      else this.#free++;
    };
  }

  #turn(signals: Signals): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = () => {
        stop();
        this.#waiting.delete(admit);
      };
      const admit = () => (leave(), resolve());
      const stop = watch(signals, (reason) => (leave(), reject(reason)));
      this.#waiting.add(admit);
    });
  }
}

/** Aborts one request when its time is up, or when one of the caller's signals does. */
export class Deadline {
  readonly #control = new AbortController();
  readonly #ms: number;
  readonly #late: () => Error;
  readonly #stopWatching: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isOver = false;

  constructor(ms: number, late: () => Error, signals: Signals) {
    this.#ms = Math.min(ms, LONGEST_TIMER_MS);
    this.#late = late;
    this.#stopWatching = watch(signals, (reason) => this.abort(reason));
    this.restart();
  }

  get signal(): AbortSignal {
    return this.#control.signal;
  }

  restart(): void {
    this.pause();
    if (!this.#isOver) this.#timer = setTimeout(() => this.abort(this.#late()), this.#ms);
  }

  pause(): void {
    clearTimeout(this.#timer);
  }

  end(): void {
    this.#isOver = true;
    this.pause();
    this.#stopWatching();
  }

  /** Also frees the connection. */
  abort(reason?: unknown): void {
    this.end();
    this.#control.abort(reason);
  }
}
