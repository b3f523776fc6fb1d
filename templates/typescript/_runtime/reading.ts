/** The careful way to read a value: it finds every problem, and knows every mode. */

import { type Drift, wasShown } from "./drift.js";
import {
  describe,
  isOverflow,
  type Path,
  pointerTo,
  type Problem,
  withoutRepeats,
} from "./problems.js";

/** A type of the schema. */
export interface Shape {
  readonly name: string;
  /** The value itself, or a copy if a key was filled in. It means nothing after a fault. */
  read(value: unknown, at: Path, run: Run): unknown;
  /** The keys of the records that this may be. */
  declared?(): Iterable<string>;
  /** How many keys that are not optional an object lacks, if this is a record. */
  lacking?(value: object): number;
}

/** Generated code that is true only of a valid value with nothing to fill in. */
export type Guard = (value: unknown) => boolean;

export interface Mode {
  /** Whether guards may vouch for the parts of the value. */
  readonly fast?: boolean;
  readonly lenient?: boolean;
  readonly expects?: boolean;
  readonly undeclared?: boolean;
  /** Whether read-only keys are left out, and the drift that a server has shown passes. */
  readonly request?: boolean;
}

type Attempts = Map<Shape, readonly [strict: Map<unknown, Run>, lenient: Map<unknown, Run>]>;

/** One reading of one value. */
export class Run {
  readonly lenient: boolean;
  readonly expects: boolean;
  readonly undeclared: boolean;
  readonly request: boolean;
  readonly faults: Problem[] = [];
  /** Problems that only `validate` reports. */
  readonly findings: Problem[] = [];
  /** What lenient reading has let pass. */
  drift: Set<Drift> | undefined;
  /** How often a required key was missing, and that passed. No rule can judge such a value. */
  gaps = 0;
  /** Whether the value at hand must stay out of messages. */
  secret = false;
  result: unknown;
  private fast: boolean;
  private attempts: Attempts | undefined;

  constructor(mode: Mode) {
    this.fast = mode.fast ?? false;
    this.lenient = mode.lenient ?? false;
    this.expects = mode.expects ?? false;
    this.undeclared = mode.undeclared ?? false;
    this.request = mode.request ?? false;
  }

  fail(at: Path, message: string): void {
    this.faults.push({ pointer: pointerTo(at), message });
  }

  mismatch(at: Path, expected: string, value: unknown): void {
    this.fail(at, `expected ${expected}, got ${describe(value, this.secret)}`);
  }

  note(at: Path, message: string): void {
    this.findings.push({ pointer: pointerTo(at), message });
  }

  tolerates(drift: Drift): boolean {
    if (this.lenient) (this.drift ??= new Set()).add(drift);
    return this.lenient || (this.request && wasShown(drift));
  }

  /** Skips the reading if the guard vouches for the value. */
  guarded(guard: Guard | null, read: Shape["read"], value: unknown, at: Path): unknown {
    if (!(this.fast && guard)) return read(value, at, this);
    if (holds(guard, value)) return value;
    // Giving up again at each level below would take exponential time.
    this.fast = false;
    const result = read(value, at, this);
    this.fast = true;
    return result;
  }

  /** Reads on the side. Remembered, or nested unions would take exponential time. */
  attempt(shape: Shape, value: unknown, lenient = false): Run {
    const attempts = (this.attempts ??= new Map() as Attempts);
    if (!attempts.has(shape)) attempts.set(shape, [new Map(), new Map()]);
    const known = attempts.get(shape)![lenient ? 1 : 0];
    let trial = known.get(value);
    if (!trial) {
      const { expects, undeclared, request } = this;
      trial = new Run({ lenient, expects, undeclared, request });
      trial.secret = this.secret;
      trial.attempts = attempts;
      trial.result = shape.read(value, null, trial);
      known.set(value, trial);
    }
    return trial;
  }

  fits(shape: Shape, value: unknown): boolean {
    return this.attempt(shape, value).faults.length === 0;
  }

  /** Takes on the faults of an assertion. */
  require(shape: Shape, value: unknown, at: Path): void {
    move(this.attempt(shape, value).faults, at, this.faults);
  }

  adopt(trial: Run, at: Path): unknown {
    move(trial.faults, at, this.faults);
    move(trial.findings, at, this.findings);
    trial.drift?.forEach((drift) => this.tolerates(drift));
    this.gaps += trial.gaps;
    return trial.result;
  }
}

/** What a guard would say, where none was generated. */
export function accepts(shape: Shape, value: unknown): boolean {
  const run = new Run({ fast: true });
  return shape.read(value, null, run) === value && run.faults.length === 0;
}

/** Built on first use, so that types can refer to each other in any order. */
export function once<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

/** Runs a guard or a rule. One that fails, as by dividing by zero, does not hold. */
export function holds(test: Guard, value: unknown): boolean {
  try {
    return test(value);
  } catch (error) {
    if (isOverflow(error)) throw error;
    return false;
  }
}

function move(problems: readonly Problem[], at: Path, into: Problem[]): void {
  if (problems.length === 0) return;
  const prefix = pointerTo(at);
  for (const problem of withoutRepeats(problems)) {
    into.push({ ...problem, pointer: prefix + problem.pointer });
  }
}
