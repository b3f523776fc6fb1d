/** A value as text, in each of OpenAPI's styles. Data is escaped and separators are not. */

import { isObject, stringifyJson } from "../_runtime/index.js";
import { checkEncodable, refuse } from "./checks.js";
import type { Delimited, Style } from "./operations.js";

export type Pair = readonly [name: string, text: string];
export type Escape = (text: string) => string;

export const SIMPLE: Style = { name: "simple" };
export const FORM: Style = { name: "form", explode: true };

const DELIMITERS: Record<string, string> = {
  space: " ",
  pipe: "|",
  tab: "\t",
} satisfies Record<Delimited, string>;

// A reserved character that has a meaning in its place stays escaped all the same.
const RESERVED_IN_QUERY = /%(?:3A|2F|3F|40|21|24|27|28|29|2A|2C|3B|3D|25(?=[\dA-Fa-f]{2}))/g;
const RESERVED_IN_PATH = /%(?:3A|2F|40|21|24|26|27|28|29|2A|2B|2C|3B|3D|25(?=[\dA-Fa-f]{2}))/g;

export const unescaped: Escape = (text) => text;

/** All but RFC 3986's unreserved characters. */
export function escaped(text: string): string {
  const hex = (char: string) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, hex);
}

export function escapeFor(key: string, style: Style, place: "path" | "query"): Escape {
  const reserved = place === "path" ? RESERVED_IN_PATH : RESERVED_IN_QUERY;
  return (text) => {
    checkEncodable(key, text);
    return style.allowReserved
      ? escaped(text).replace(reserved, decodeURIComponent)
      : escaped(text);
  };
}

/** A value in a path or a header. */
export function inline(key: string, data: unknown, style: Style, escape: Escape): string {
  if (style.name === "matrix") {
    const all = pairs(key, data, { ...style, name: "form" }, escape);
    return all.map(([name, text]) => (text ? `;${name}=${text}` : `;${name}`)).join("");
  }
  const prefix = style.name === "label" ? "." : "";
  if (!style.explode) return prefix + delimited(key, data, style, escape);
  checkCommas(key, data, escape);
  const all = pairs(key, data, FORM, escape);
  const items = all.map(([name, text]) => (isObject(data) ? `${name}=${text}` : text));
  return prefix + items.join(prefix || ",");
}

/** A value in a query, a form or a cookie. Null, and a list of nothing, are left out. */
export function pairs(key: string, data: unknown, style: Style, escape: Escape): Pair[] {
  if (data === null) return [];
  const entries = entriesOf(data);
  // `allowReserved` is about values alone.
  const label = escape === unescaped ? key : escapeFor(key, FORM, "query")(key);
  if (!entries) return [[label, escape(spelled(data))]];
  if (style.name === "deep") {
    return entries.flatMap(([name, item]) => pairs(`${key}[${name}]`, item, style, escape));
  }
  if (!style.explode) {
    return entries.length > 0 ? [[label, delimited(key, data, style, escape)]] : [];
  }
  return entries.flatMap(([name, item]): Pair[] => {
    if (Array.isArray(data)) return [[label, escape(spelled(item))]];
    return pairs(name, Array.isArray(item) ? item : [item], style, escape);
  });
}

export function joinPairs(all: readonly Pair[], separator: string): string {
  return all.map(([name, text]) => `${name}=${text}`).join(separator);
}

export function spelled(data: unknown): string {
  return typeof data === "string" ? data : stringifyJson(data);
}

function delimited(key: string, data: unknown, style: Style, escape: Escape): string {
  const entries = entriesOf(data);
  if (!entries) return escape(spelled(data));
  const items = (Array.isArray(data) ? entries.map(([, item]) => item) : entries.flat()).map(
    spelled,
  );
  const delimiter = DELIMITERS[style.name];
  if (!delimiter) {
    checkCommas(key, data, escape);
    return items.map(escape).join(",");
  }
  // Such a delimiter is escaped like the data, so an item that held it would be read as two.
  if (items.some((item) => item.includes(delimiter))) {
    refuse(key, `an item holds the ${style.name} that separates the items`);
  }
  return items.map(escape).join(escape === unescaped ? delimiter : escaped(delimiter));
}

function checkCommas(key: string, data: unknown, escape: Escape): void {
  const items = escape === unescaped ? (entriesOf(data) ?? []) : [];
  if (items.some(([, item]) => typeof item === "string" && item.includes(","))) {
    refuse(key, "an item holds a comma, which separates the items");
  }
}

/** Those of a list or an object, without the nulls, which no style can spell. */
function entriesOf(data: unknown): [string, unknown][] | undefined {
  if (!(Array.isArray(data) || isObject(data))) return undefined;
  return Object.entries(data).filter(([, item]) => item !== undefined && item !== null);
}
