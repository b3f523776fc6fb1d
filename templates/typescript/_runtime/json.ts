/** JSON text, with integers of any size. `JSON.parse` rounds those beyond 2^53. */

import { describe, type Path, pointerTo, ValidationError } from "./problems.js";

// Converting takes quadratic time. Python's `int` has the same limit.
const MOST_DIGITS = 4300;

const MAY_ROUND = /[\d.]{16}|\d[eE]-\d{3}/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const INTEGER = /^(-?\d+)(?:\.0+)?$/;

type Holder = Record<string, unknown>;

/** A number with a fraction, which as a double is whole: 1e-400, say. */
export interface Rounded {
  readonly holder: Holder;
  readonly key: string;
  readonly pointer: string;
  readonly text: string;
}

/**
 * Gives `{ data }`, in which an integer beyond 2^53 is a bigint. Throws SyntaxError.
 *
 * Node 20 shows a reviver no source text. So a text that needs it is parsed again with those
 * numbers in quotes, and the two results are walked side by side.
 */
export function parseJson(text: string, rounded: Rounded[] = []): { data: unknown } {
  const parsed = { data: JSON.parse(text) as unknown };
  const quoted = MAY_ROUND.test(text) ? text.replace(TOKEN, quoteIfInexact) : text;
  if (quoted.length === text.length) return parsed;

  const pending: [Holder, Holder, Path][] = [[parsed, { data: JSON.parse(quoted) }, null]];
  for (const [holder, twin, above] of pending) {
    for (const key of Object.keys(holder)) {
      const [value, token] = [holder[key], twin[key]];
      const at: Path = holder === parsed ? null : [above, key];
      if (typeof value === "object" && value !== null) {
        pending.push([value as Holder, token as Holder, at]);
      } else if (typeof value === "number" && typeof token === "string") {
        const digits = INTEGER.exec(token)?.[1];
        if (digits) holder[key] = BigInt(digits);
        else rounded.push({ holder, key, pointer: pointerTo(at), text: token });
      }
    }
  }
  return parsed;
}

/** Writes a bigint as its digits, and refuses NaN or a Map, which `JSON.stringify` would lose. */
export function stringifyJson(value: unknown): string {
  const mark = `bigint${Math.random()}`;
  const text = JSON.stringify(value, function (this: Holder, key, item: unknown) {
    // `item` has been through any `toJSON` that a program gave to BigInt.
    if (typeof this[key] === "bigint") return `${mark}:${this[key]}`;
    const isLost = item instanceof Map || item instanceof Set;
    if (typeof item === "number" ? Number.isFinite(item) : !isLost) return item;
    const message = `expected a JSON value under ${JSON.stringify(key)}, got ${describe(item)}`;
    throw new ValidationError("The value", [{ pointer: "", message }]);
  });
  return text.includes(mark) ? text.replace(new RegExp(`"${mark}:(-?\\d+)"`, "g"), "$1") : text;
}

function quoteIfInexact(token: string): string {
  if (token.startsWith('"') || !MAY_ROUND.test(token)) return token;
  const isSafe = Number.isSafeInteger(Number(token));
  const isBig = !isSafe && token.length <= MOST_DIGITS && INTEGER.test(token);
  return isBig || (isSafe && hasFraction(token)) ? `"${token}"` : token;
}

function hasFraction(token: string): boolean {
  const [mantissa = "", exponent = 0] = token.split(/e/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  return /[1-9]/.test((whole + fraction).slice(Math.max(0, whole.length + Number(exponent))));
}
