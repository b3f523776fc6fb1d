/** JSON values: their kinds, their keys and their equality. */

export type Kind = "null" | "boolean" | "number" | "string" | "array" | "object";
export type Atom = null | boolean | number | bigint | string;
export type Entries = { readonly [key: string]: unknown };

/** Undefined for what JSON cannot hold, such as NaN, a Date or an instance of a class. */
export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return Number.isFinite(value) ? "number" : undefined;
  if (typeof value === "bigint") return "number";
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return isObject(value) ? "object" : undefined;
}

/** A plain object, from any realm: a frame or a test runner has its own Object. */
export function isObject(value: unknown): value is Entries {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return true;
  return Object.getPrototypeOf(prototype) === null && "isPrototypeOf" in (prototype as object);
}

/** The value that JSON would have under a key: never an inherited one, such as `constructor`. */
export function own<T = unknown>(entries: object, key: string): T | undefined {
  const isOwn = Object.prototype.propertyIsEnumerable.call(entries, key);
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
  const copy = current === original ? { ...original } : current;
  return Object.defineProperty(copy, key, dataProperty(value));
}

export function dataProperty(value: unknown): PropertyDescriptor {
  return { value, enumerable: true, writable: true, configurable: true };
}

export function without(entries: object, keys: readonly string[]): Entries {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => !keys.includes(key)));
}

/** The same text exactly when the values are equal: the order of keys does not count. */
export function identity(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(identity).join()}]`;
  if (isObject(value)) {
    const entries = keysOf(value).map((key) => `${JSON.stringify(key)}:${identity(value[key])}`);
    return `{${entries.sort().join()}}`;
  }
  if (typeof value === "bigint") return String(value);
  return kindOf(value) ? JSON.stringify(value) : typeof value;
}

export function equal(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" && typeof one === typeof other) return one === other;
  if (kindOf(one) !== kindOf(other)) return false;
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
export function isMultiple(value: number | bigint, step: number | bigint): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) {
    return Number(value) % Number(step) === 0;
  }
  const [one, other] = [decimal(value), decimal(step)];
  const least = Math.min(one.exponent, other.exponent);
  const scaled = ({ digits, exponent }: typeof one) =>
    BigInt(digits + "0".repeat(exponent - least));
  return !(scaled(one) % scaled(other));
}

/** The double that is written as the same number, if there is one. */
export function asDouble(value: bigint): number | undefined {
  const double = Number(value);
  if (!Number.isFinite(double)) return undefined;
  const { digits, exponent } = decimal(double);
  return digits + "0".repeat(exponent) === String(value) ? double : undefined;
}

function decimal(number: number | bigint): { digits: string; exponent: number } {
  if (typeof number === "bigint") return { digits: String(number), exponent: 0 };
  const [mantissa = "", power] = number.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: whole + fraction, exponent: Number(power) - fraction.length };
}
