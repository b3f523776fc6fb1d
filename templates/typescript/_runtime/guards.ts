/** What the generated guards are made of. Like them, these may give up on a valid value. */

import type { Guard } from "./reading.js";
import { type Entries, isObject } from "./values.js";

export const isInteger: Guard = Number.isSafeInteger;
export const isNumber: Guard = Number.isFinite;
// As plain guards, which narrow no type for the compiler.
export const isArray: Guard = Array.isArray;
export const isEntries: Guard = isObject;

export function isPlain(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype;
}

export function isTuple(value: unknown, length: number): boolean {
  return Array.isArray(value) && value.length === length;
}

export function isList(value: unknown, item: Guard): boolean {
  if (!Array.isArray(value)) return false;
  // `every` would skip the holes of a sparse array.
  for (let index = 0; index < value.length; index++) if (!item(value[index])) return false;
  return true;
}

export function isMap(value: unknown, entry: (item: any, key: any) => boolean): boolean {
  if (typeof value !== "object" || value === null || !isPlain(value)) return false;
  for (const key in value) if (!entry((value as Entries)[key], key)) return false;
  return true;
}

export function isJson(value: unknown): boolean {
  if (typeof value === "object") {
    return value === null || isList(value, isJson) || isMap(value, isJson);
  }
  const kind = typeof value;
  return kind === "string" || kind === "boolean" || kind === "bigint" || Number.isFinite(value);
}

export function countKeys(value: Entries): number {
  let count = 0;
  for (const key in value) if (value[key] !== undefined) count++;
  return count;
}
