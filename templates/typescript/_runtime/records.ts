/** Records: objects with declared keys. */

import { check, type Constraints } from "./constraints.js";
import { missing, standIn } from "./drift.js";
import { type Path, pointerTo, show } from "./problems.js";
import { accepts, type Guard, holds, once, Run, type Shape } from "./reading.js";
import { never } from "./shapes.js";
import { changed, type Entries, has, isObject, keysOf, own, without } from "./values.js";

/** A default is a function, so that each result gets a copy of its own. */
type Field = readonly [key: string, shape: Shape, ifMissing?: "optional" | (() => unknown)];
type Rule = readonly [name: string, holds: (record: any) => boolean, message?: string];

export interface Body {
  readonly fields: readonly Field[];
  /** The type of the values under undeclared keys. Without one, they are not looked at. */
  readonly extra?: Shape;
  readonly constraints?: Constraints;
  readonly rules?: readonly Rule[];
  readonly expects?: readonly Rule[];
  /** The record that this is the request's form of. */
  readonly origin?: string;
  /** The keys that a request leaves out. */
  readonly readOnly?: readonly string[];
}

/** Its methods do the parts of a guard's work that the guard has no code for. */
export interface RecordShape extends Shape {
  acceptsField(key: string, value: unknown): boolean;
  acceptsRest(value: Entries): boolean;
}

export function record(name: string, guard: Guard | null, build: () => Body): RecordShape {
  const body = once(build);
  const shapes = once(() => new Map(body().fields.map(([key, shape]) => [key, shape])));
  const place = (key: string) => `${body().origin ?? name} ${key}`;

  function read(given: unknown, at: Path, run: Run): unknown {
    if (!isObject(given)) return run.mismatch(at, "an object", given);
    const { readOnly, rules = [], expects = [] } = body();
    const value = run.request && readOnly ? without(given, readOnly) : given;
    const [faults, gaps] = [run.faults.length, run.gaps];
    const result = readRest(readFields(value, at, run), value, at, run);
    if (run.faults.length > faults || run.gaps > gaps || run.lenient) return result;
    for (const [rule, test, message = `breaks the rule ${rule}`] of rules) {
      if (!holds(test, result)) run.faults.push({ pointer: pointerTo(at), message, rule });
    }
    for (const [rule, test, message = `breaks the expectation ${rule}`] of expects) {
      if (run.expects && !holds(test, result)) {
        run.findings.push({ pointer: pointerTo(at), message, rule });
      }
    }
    return result;
  }

  function readFields(value: Entries, at: Path, run: Run): Entries {
    let result = value;
    for (const [key, shape, ifMissing] of body().fields) {
      const given = own(value, key);
      if (given === undefined) {
        if (ifMissing === "optional" || (run.request && body().readOnly?.includes(key))) continue;
        const fallback = ifMissing && (() => withDefaults(shape, ifMissing()));
        if (!run.tolerates(`missing ${place(key)}`)) {
          if (fallback) result = changed(result, value, key, fallback());
          else run.fail(at, `the key ${show(key)} is missing`);
          continue;
        }
        if (!fallback) run.gaps++;
        if (result === value) result = { ...value };
        const absent = () => (accepts(shape, null) ? null : missing(name, key, at));
        standIn(result, key, fallback ?? absent);
        continue;
      }
      const mayDrift = given === null && ifMissing === "optional" && (run.lenient || run.request);
      if (mayDrift && !run.fits(shape, null) && run.tolerates(`null ${place(key)}`)) continue;
      const item = shape.read(given, [at, key], run);
      if (item !== given) result = changed(result, value, key, item);
    }
    return result;
  }

  function readRest(result: Entries, value: Entries, at: Path, run: Run): Entries {
    const { extra, constraints } = body();
    for (const key of extra || run.undeclared ? keysOf(value) : []) {
      if (shapes().has(key)) continue;
      if (extra === never && !run.tolerates(`undeclared ${place(key)}`)) {
        run.fail([at, key], `is not a key of ${name}`);
      } else if (extra && extra !== never) {
        const item = extra.read(value[key], [at, key], run);
        if (item !== value[key]) result = changed(result, value, key, item);
      } else if (run.undeclared) {
        run.note([at, key], `is not a declared key of ${name}`);
      }
    }
    if (constraints && !run.lenient) check(constraints, value, at, run);
    return result;
  }

  return {
    name,
    read: (value, at, run) => run.guarded(guard, read, value, at),
    declared: () => shapes().keys(),
    lacking: (value) =>
      body().fields.filter(([key, , ifMissing]) => ifMissing !== "optional" && !has(value, key))
        .length,
    acceptsField: (key, value) => accepts(shapes().get(key)!, value),
    acceptsRest(value) {
      const run = new Run({ fast: true });
      return readRest(value, value, null, run) === value && run.faults.length === 0;
    },
  };
}

/** A default may lack keys that have defaults too. One that no `number` can hold stays as it is. */
function withDefaults(shape: Shape, value: unknown): unknown {
  const run = new Run({});
  const result = shape.read(value, null, run);
  return run.faults.length > 0 ? value : result;
}

/** No message shows a value of this shape. */
export function secret(shape: Shape): Shape {
  return {
    ...shape,
    read(value, at, run) {
      const wasSecret = run.secret;
      run.secret = true;
      const result = shape.read(value, at, run);
      run.secret = wasSecret;
      return result;
    },
  };
}
