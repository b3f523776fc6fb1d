/** The operations of rules and functions that JavaScript lacks, or gives another meaning. */

import { isDatetime } from "./natives.js";
import { show } from "./problems.js";
import { type Entries, has, type Kind, kindOf, own } from "./values.js";

export { equal, has, isUnique as distinct, lengthOf, member, own } from "./values.js";

type Ordered = number | string;

export function kind(value: unknown): Kind {
  return kindOf(value) ?? (typeof value === "number" ? "number" : "object");
}

/** Orders by code point, where `<` puts an emoji before U+FFFD. */
export function compare(one: string, other: string): number {
  for (let index = 0; ;) {
    const [a, b] = [one.codePointAt(index) ?? -1, other.codePointAt(index) ?? -1];
    if (a !== b || a < 0) return a - b;
    index += a > 0xffff ? 2 : 1;
  }
}

export function ascending(items: readonly Ordered[]): boolean {
  return items.every((next, index) => index === 0 || order(items[index - 1]!, next) <= 0);
}

export function descending(items: readonly Ordered[]): boolean {
  return items.every((next, index) => index === 0 || order(items[index - 1]!, next) >= 0);
}

export function min<T extends Ordered>(items: readonly T[]): T {
  return items.reduce((least, next) => (order(next, least) < 0 ? next : least), item<T>(items, 0));
}

export function max<T extends Ordered>(items: readonly T[]): T {
  return items.reduce((most, next) => (order(next, most) > 0 ? next : most), item<T>(items, 0));
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function divide(dividend: number, divisor: number): number {
  return divisor === 0 ? fail("division by zero") : dividend / divisor;
}

export function power(base: number, exponent: number): number {
  // In IEEE 754, though not in JavaScript, 1 to an infinite power is 1.
  const isOne = base === 1 || (base === -1 && Math.abs(exponent) === Infinity);
  const result = isOne ? 1 : base ** exponent;
  return Number.isFinite(result) ? result : fail("the power is not a finite number");
}

export function close(one: number, other: number, tolerance = 1e-9): boolean {
  if (tolerance < 0) fail("the tolerance is negative");
  if (!Number.isFinite(one) || !Number.isFinite(other)) return one === other;
  const gap = Math.abs(one - other);
  return gap <= 1e-9 * Math.max(Math.abs(one), Math.abs(other)) || gap <= tolerance;
}

export function item<T>(items: readonly unknown[], index: number): T {
  const found = items[index < 0 ? items.length + index : index];
  return found === undefined ? fail(`there is no item ${index}`) : (found as T);
}

export function entry<T>(entries: object, key: string): T {
  return has(entries, key) ? own<T>(entries, key)! : fail(`there is no key ${show(key)}`);
}

export function get<T>(entries: object, key: string): T {
  return (own(entries, key) ?? null) as T;
}

export function keys<T extends string[]>(entries: object): T {
  return Object.keys(entries).sort(compare) as T;
}

export function values<T extends unknown[]>(entries: object): T {
  return keys(entries).map((key) => (entries as Entries)[key]) as T;
}

/** Only * and ? are special. A miss goes back to the last star alone, so none is slow. */
export function glob(text: string, pattern: string): boolean {
  const [given, wanted] = [[...text], [...pattern]];
  let [at, next, star, starAt] = [0, 0, -1, 0];
  while (at < given.length) {
    if (wanted[next] === "*") [star, starAt] = [next++, at];
    else if (wanted[next] === "?" || wanted[next] === given[at]) [at, next] = [at + 1, next + 1];
    else if (star >= 0) [at, next] = [++starAt, star + 1];
    else return false;
  }
  return wanted.slice(next).every((character) => character === "*");
}

/** Seconds since 1970, to the microsecond. */
export function instant(text: string): number {
  if (!isDatetime(text) || text[17] === "6") fail(`${show(text)} is not an RFC 3339 timestamp`);
  const [, fraction = "", zone] = /(?:\.(\d{1,6})\d*)?([Zz]|[+-].{5})/.exec(text.slice(19))!;
  const whole = Date.parse((text.slice(0, 19) + zone).toUpperCase()) / 1000;
  return whole + Number(fraction.padEnd(6, "0")) / 1e6;
}

/** A `datetime` may hold a leap second, which reads as the last microsecond before it. */
export function instantOfDatetime(text: string): number {
  return instant(text.replace(/:60(?:\.\d+)?/, ":59.999999"));
}

function order(one: Ordered, other: Ordered): number {
  if (typeof one === "string") return compare(one, other as string);
  return one === other ? 0 : one - (other as number);
}

function fail(message: string): never {
  throw new Error(message);
}
