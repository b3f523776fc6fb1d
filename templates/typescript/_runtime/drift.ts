/**
 * Drift: where a server departs from the schema in a way that lenient reading tolerates.
 *
 * A request may send back the drift that a server has shown, so that reading, changing and
 * saving works. It is remembered by its kind and not by its object, which `{ ...it }` copies.
 */

import { type Path, pointerTo, show, ValidationError } from "./problems.js";
import { dataProperty, type Entries } from "./values.js";

/** An unknown word or tag; or, in a record, a key that is missing, null or not declared. */
export type Drift = `${"word" | "missing" | "null" | "undeclared"} ${string}`;

const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 1000;

const shown = /* @__PURE__ */ new Set<Drift>();

export function remember(drift: Drift): void {
  if (drift.length > LONGEST_REMEMBERED) return;
  shown.delete(drift);
  shown.add(drift);
  if (shown.size > MOST_REMEMBERED) shown.delete(shown.values().next().value!);
}

export function wasShown(drift: Drift): boolean {
  return shown.has(drift);
}

/**
 * Gives a key that did not come something to read as. It is not enumerable, so nothing writes
 * it back, until it is assigned to.
 */
export function standIn(entries: Entries, key: string, read: () => unknown): void {
  const set = (value: unknown) => Reflect.defineProperty(entries, key, dataProperty(value));
  let value: unknown;
  function get() {
    value ??= read();
    // Whoever holds a default list or object may change it, and that must not be lost.
    if (typeof value === "object" && value !== null) set(value);
    return value;
  }
  Object.defineProperty(entries, key, { get, set, enumerable: false, configurable: true });
}

export function missing(record: string, key: string, at: Path): never {
  const message = `the key ${show(key)} is missing`;
  throw new ValidationError(record, [{ pointer: pointerTo(at), message }]);
}
