/** Strings of a set form. They stay strings, as a Date would drop digits and the offset. */

import type { Shape } from "./reading.js";
import { scalar } from "./shapes.js";

const DATE = /^\d{4}-\d\d-\d\d$/;
const DATETIME =
  /^\d{4}-\d\d-\d\d[Tt](?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const BASE64 = /^[A-Za-z\d+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?$/;
const DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export function isDatetime(value: unknown): boolean {
  return typeof value === "string" && DATETIME.test(value) && startsWithRealDay(value);
}

export function isDate(value: unknown): boolean {
  return typeof value === "string" && DATE.test(value) && startsWithRealDay(value);
}

export function isUuid(value: unknown): boolean {
  return typeof value === "string" && UUID.test(value);
}

export function isDecimal(value: unknown): boolean {
  return typeof value === "string" && DECIMAL.test(value);
}

export function isBytes(value: unknown): boolean {
  return typeof value === "string" && value.length % 4 === 0 && BASE64.test(value);
}

export const datetime: Shape = {
  name: "datetime",
  read(value, at, run) {
    if (isDatetime(value)) return value;
    if (typeof value === "string" && DATETIME.test(`${value}Z`)) {
      return run.fail(at, "the time has no offset from UTC, such as Z or +01:00");
    }
    return run.mismatch(at, "an RFC 3339 date and time", value);
  },
};
export const date: Shape = /* @__PURE__ */ scalar("date", "an RFC 3339 date", isDate);
export const uuid: Shape = /* @__PURE__ */ scalar("uuid", "a UUID", isUuid);
export const decimal: Shape = /* @__PURE__ */ scalar(
  "decimal",
  'a decimal such as "12.50"',
  isDecimal,
);
export const bytes: Shape = /* @__PURE__ */ scalar("bytes", "padded base64", isBytes);

function startsWithRealDay(text: string): boolean {
  const year = 100 * twoDigits(text, 0) + twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return year > 0 && day > 0 && day <= (month === 2 && isLeap ? 29 : (DAYS[month - 1] ?? 0));
}

function twoDigits(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - 48) + (text.charCodeAt(at + 1) - 48);
}
