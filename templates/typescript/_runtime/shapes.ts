/** Scalars, lists, maps and names for them. */

import { isJson, isNumber } from "./guards.js";
import { listing, type Path, show } from "./problems.js";
import { type Guard, once, type Run, type Shape } from "./reading.js";
import { asDouble, type Atom, changed, isObject } from "./values.js";

export function scalar(name: string, expected: string, test: Guard): Shape {
  return {
    name,
    read: (value, at, run) => (test(value) ? value : run.mismatch(at, expected, value)),
  };
}

export const string: Shape = /* @__PURE__ */ scalar("string", "a string", (value) => {
  return typeof value === "string";
});
export const boolean: Shape = /* @__PURE__ */ scalar("boolean", "true or false", (value) => {
  return typeof value === "boolean";
});
export const nil: Shape = /* @__PURE__ */ scalar("null", "null", (value) => value === null);
export const never: Shape = /* @__PURE__ */ scalar("never", "nothing here", () => false);

export const integer: Shape = /* @__PURE__ */ wholeNumber(false);
/** One whose type is `number | bigint`. */
export const wideInteger: Shape = /* @__PURE__ */ wholeNumber(true);

export const number: Shape = {
  name: "number",
  read(value, at, run) {
    if (typeof value === "bigint") return asDouble(value) ?? beyondNumber(value, at, run);
    return isNumber(value) ? value : run.mismatch(at, "a number", value);
  },
};

export const any: Shape = {
  name: "any",
  read(value, at, run) {
    if (isJson(value)) return value;
    if (Array.isArray(value)) return anyList.read(value, at, run);
    if (isObject(value)) return anyMap.read(value, at, run);
    return run.mismatch(at, "a JSON value", value);
  },
};
const anyList = /* @__PURE__ */ list(any);
const anyMap = /* @__PURE__ */ map(string, any);

/** A vocabulary, or, without a name, a Literal. */
export function values(listed: readonly Atom[], name = ""): Shape {
  const known = new Set<unknown>(listed);
  const hasStrings = listed.some((value) => typeof value === "string");
  const expected = once(() => (listed.length > 1 ? "one of " : "") + listing(listed));
  return {
    name: name || "Literal",
    read(value, at, run) {
      const isString = typeof value === "string";
      if (known.has(value) || (isString && hasStrings && run.tolerates(`word ${value}`))) {
        return value;
      }
      if (name && isString) {
        const article = /^[AEIO]/.test(name) ? "an" : "a";
        const given = run.secret ? "a string" : show(value);
        return run.fail(at, `${given} is not ${article} ${name} (${listing(listed, String)})`);
      }
      return run.mismatch(at, expected(), value);
    },
  };
}

export function list(item: Shape): Shape {
  return {
    name: "list",
    read(value, at, run) {
      if (!Array.isArray(value)) return run.mismatch(at, "an array", value);
      return readItems(value, value.length, () => item, at, run);
    },
  };
}

export function tuple(items: readonly Shape[]): Shape {
  return {
    name: "tuple",
    read(value, at, run) {
      if (!Array.isArray(value)) return run.mismatch(at, "an array", value);
      if (value.length !== items.length) {
        run.fail(at, `expected ${items.length} items, got ${value.length}`);
      }
      return readItems(value, Math.min(value.length, items.length), (i) => items[i]!, at, run);
    },
  };
}

export function map(keys: Shape, item: Shape): Shape {
  return {
    name: "map",
    read(value, at, run) {
      if (!isObject(value)) return run.mismatch(at, "an object", value);
      let result = value;
      for (const key of Object.keys(value)) {
        keys.read(key, [at, key], run);
        const read = item.read(value[key], [at, key], run);
        if (read !== value[key]) result = changed(result, value, key, read);
      }
      return result;
    },
  };
}

export function nullable(shape: Shape): Shape {
  return {
    ...shape,
    read: (value, at, run) => (value === null ? null : shape.read(value, at, run)),
  };
}

export function alias(name: string, guard: Guard | null, build: () => Shape): Shape {
  const target = once(build);
  return {
    name,
    read: (value, at, run) => run.guarded(guard, target().read, value, at),
    declared: () => target().declared?.() ?? [],
    lacking: (value) => target().lacking?.(value) ?? 0,
  };
}

export type Generic = (...args: Shape[]) => Shape;

interface Instances {
  shape?: Shape;
  readonly byArgument: WeakMap<Shape, Instances>;
}

/** The same arguments give the same shape, so that a generic can hold itself. */
export function generic(build: Generic): Generic {
  const all: Instances = { byArgument: new WeakMap() };
  return (...args) => {
    let found = all;
    for (const argument of args) {
      if (!found.byArgument.has(argument)) {
        found.byArgument.set(argument, { byArgument: new WeakMap() });
      }
      found = found.byArgument.get(argument)!;
    }
    return (found.shape ??= build(...args));
  };
}

function wholeNumber(isWide: boolean): Shape {
  return {
    name: "integer",
    read(value, at, run) {
      if (Number.isSafeInteger(value)) return value;
      if (typeof value === "bigint") return isWide ? value : beyondNumber(value, at, run);
      if (!Number.isInteger(value)) return run.mismatch(at, "an integer", value);
      return run.fail(at, "is beyond 2^53, so as a number it may have been rounded");
    },
  };
}

/** A client passes it on exactly in both directions. A strict reader keeps to the type. */
function beyondNumber(value: bigint, at: Path, run: Run): unknown {
  if (run.lenient || run.request) return value;
  if (Number.isSafeInteger(Number(value))) return Number(value);
  return run.fail(at, 'is beyond 2^53, which only an integer of the format "int64" can hold');
}

function readItems(
  items: unknown[],
  count: number,
  shapeAt: (index: number) => Shape,
  at: Path,
  run: Run,
): unknown[] {
  let result = items;
  for (let index = 0; index < count; index++) {
    const read = shapeAt(index).read(items[index], [at, index], run);
    if (read === items[index]) continue;
    if (result === items) result = items.slice();
    result[index] = read;
  }
  return result;
}
