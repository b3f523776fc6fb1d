/** Records: objects with declared keys. */

import { check, type Constraints } from "./constraints.js";
import { type Path, show } from "./problems.js";
import { accepts, type Guard, holds, once, Run, type Shape } from "./reading.js";
import { never } from "./shapes.js";
import { changed, type Entries, isObject, keysOf, own } from "./values.js";

type Field = readonly [key: string, shape: Shape, ifMissing?: "optional" | { default: unknown }];
type Rule = readonly [name: string, holds: (record: any) => boolean];

export interface Body {
  readonly fields: readonly Field[];
  /** The type of the values under undeclared keys. Without one, they are not looked at. */
  readonly extra?: Shape;
  readonly constraints?: Constraints;
  readonly rules?: readonly Rule[];
  readonly expects?: readonly Rule[];
}

/** Its methods do the parts of a guard's work that the guard has no code for. */
export interface RecordShape extends Shape {
  acceptsField(key: string, value: unknown): boolean;
  acceptsRest(value: Entries): boolean;
}

export function record(name: string, guard: Guard | null, build: () => Body): RecordShape {
  const body = once(build);
  const shapes = once(() => new Map(body().fields.map(([key, shape]) => [key, shape])));

  function read(value: unknown, at: Path, run: Run): unknown {
    if (!isObject(value)) return run.mismatch(at, "an object", value);
    const faults = run.faults.length;
    const result = readRest(readFields(body().fields, value, at, run), value, at, run);
    if (run.faults.length > faults || run.lenient) return result;
    const { rules = [], expects = [] } = body();
    for (const [rule, test] of rules) {
      if (!holds(test, result)) run.fail(at, `breaks the rule ${rule}`);
    }
    for (const [rule, test] of run.expects ? expects : []) {
      if (!holds(test, result)) run.note(at, `breaks the expectation ${rule}`);
    }
    return result;
  }

  function readRest(result: Entries, value: Entries, at: Path, run: Run): Entries {
    const { extra: stated, constraints } = body();
    const extra = stated === never && run.lenient ? undefined : stated;
    for (const key of extra || run.undeclared ? keysOf(value) : []) {
      if (shapes().has(key)) continue;
      if (!extra) {
        run.note([at, key], `is not a declared key of ${name}`);
      } else if (extra === never) {
        run.fail([at, key], `is not a key of ${name}`);
      } else {
        const item = extra.read(value[key], [at, key], run);
        if (item !== value[key]) result = changed(result, value, key, item);
      }
    }
    if (constraints && !run.lenient) check(constraints, value, at, run);
    return result;
  }

  return {
    name,
    read: (value, at, run) => run.guarded(guard, read, value, at),
    declared: () => shapes().keys(),
    acceptsField: (key, value) => accepts(shapes().get(key)!, value),
    acceptsRest(value) {
      const run = new Run({ fast: true });
      return readRest(value, value, null, run) === value && run.faults.length === 0;
    },
  };
}

function readFields(fields: readonly Field[], value: Entries, at: Path, run: Run): Entries {
  let result = value;
  for (const [key, shape, ifMissing] of fields) {
    const given = own(value, key);
    let item: unknown;
    if (given !== undefined) {
      item = shape.read(given, [at, key], run);
    } else if (typeof ifMissing === "object") {
      // Each result gets a copy, which its owner may change.
      item = shape.read(JSON.parse(JSON.stringify(ifMissing.default)), [at, key], run);
    } else if (ifMissing === "optional") {
      continue;
    } else if (run.lenient && run.fits(shape, null)) {
      item = null;
    } else {
      run.fail(at, `the key ${show(key)} is missing`);
    }
    if (item !== given) result = changed(result, value, key, item);
  }
  return result;
}
