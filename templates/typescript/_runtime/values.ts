/** JSON values: their kinds, their keys and their equality. */

export type Kind = "null" | "boolean" | "number" | "string" | "array" | "object";
export type Atom = null | boolean | number | string;
export type Entries = { readonly [key: string]: unknown };

/** Undefined for what JSON cannot hold, such as NaN, a Date or an instance of a class. */
export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return Number.isFinite(value) ? "number" : undefined;
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return isObject(value) ? "object" : undefined;
}

/** A plain object, from any realm: a frame or a test runner has its own Object. */
export function isObject(value: unknown): value is Entries {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return true;
  return Object.getPrototypeOf(prototype) === null && has(prototype as object, "isPrototypeOf");
}

/** The value under a key, never one that every object inherits, such as `constructor`. */
export function own<T = unknown>(entries: object, key: string): T | undefined {
  const isOwn = Object.prototype.hasOwnProperty.call(entries, key);
  return isOwn ? ((entries as Entries)[key] as T) : undefined;
}

/** A key that holds undefined is absent, as it is for JSON.stringify. */
export function has(entries: object, key: string): boolean {
  return own(entries, key) !== undefined;
}

export function keysOf(entries: Entries): string[] {
  return Object.keys(entries).filter((key) => entries[key] !== undefined);
}

/** Sets a key on a copy of the original. Plain assignment would mistake `__proto__`. */
export function changed(current: Entries, original: Entries, key: string, value: unknown): Entries {
  const property = { value, enumerable: true, writable: true, configurable: true };
  return Object.defineProperty(current === original ? { ...original } : current, key, property);
}

/** The same text exactly when the values are equal: the order of keys does not count. */
export function identity(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(identity).join()}]`;
  if (isObject(value)) {
    const entries = keysOf(value).map((key) => `${JSON.stringify(key)}:${identity(value[key])}`);
    return `{${entries.sort().join()}}`;
  }
  return kindOf(value) ? JSON.stringify(value) : typeof value;
}

export function equal(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object") return one === other;
  return identity(one) === identity(other);
}

export function member(value: unknown, items: readonly unknown[]): boolean {
  return items.some((other) => equal(value, other));
}

export function isUnique(items: readonly unknown[]): boolean {
  return new Set(items.map(identity)).size === items.length;
}

/** The length in code points; `length` counts UTF-16 units. */
export function lengthOf(text: string): number {
  let length = 0;
  for (let index = 0; index < text.length; length++) {
    index += text.codePointAt(index)! > 0xffff ? 2 : 1;
  }
  return length;
}

/** Exact in decimal, as the numbers were written: 0.3 is a multiple of 0.1. */
export function isMultiple(value: number, step: number): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  const [one, other] = [decimal(value), decimal(step)];
  const least = Math.min(one.exponent, other.exponent);
  const scaled = ({ digits, exponent }: typeof one) =>
    BigInt(digits + "0".repeat(exponent - least));
  return !(scaled(one) % scaled(other));
}

function decimal(number: number): { digits: string; exponent: number } {
  const [mantissa = "", power] = number.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: whole + fraction, exponent: Number(power) - fraction.length };
}
