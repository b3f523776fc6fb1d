/** A request's body, in each format. Files are not read until they are sent. */

import type { BlobLike, FileContent } from "../_runtime/files.js";
import { isObject, requestData, stringifyJson } from "../_runtime/index.js";
import { essence, isHeaderText, isJsonMedia, refuse } from "./checks.js";
import { randomHex } from "./node.js";
import type { Body, Part } from "./operations.js";
import { escapeFor, FORM, joinPairs, type Pair, pairs, spelled, unescaped } from "./styles.js";

export interface Content {
  readonly media: string;
  readonly pieces: readonly FileContent[];
  /** If it is known, although a piece is a stream. */
  readonly size?: number;
}

/** One part of a multipart body. */
export interface Section {
  readonly name: string;
  readonly content: FileContent;
  readonly media?: string | undefined;
  readonly filename?: string | undefined;
}

const ANY_BYTES = "application/octet-stream";

export function contentOf(body: Body): Content {
  const { format, media, value } = body;
  if (format === "multipart") return multipart(media, sectionsOf(body));
  if (format === "binary") {
    if (typeof value !== "string" && !isFile(value))
      refuse("body", "expected text, bytes or a file");
    const own = mediaOf(value);
    const ranges = [essence(own), `${own.split("/")[0]}/*`, "*/*"];
    const isOffered =
      own !== ANY_BYTES && body.otherMedia?.some((each) => ranges.includes(essence(each)));
    return { media: isOffered || media.includes("*") ? own : media, pieces: [value] };
  }
  const data = requestData(body.shape!, value);
  if (format === "text")
    return { media: withCharset(media, data as string), pieces: [data as string] };
  const lines = (start: string) =>
    (data as unknown[]).map((item) => `${start}${stringifyJson(item)}\n`).join("");
  const writers = {
    json: () => stringifyJson(data),
    form: () => formOf(data, body),
    lines: () => lines(""),
    json_seq: () => lines("\x1e"),
  };
  return { media, pieces: [writers[format]()] };
}

export function formOf(data: unknown, { parts, style }: Pick<Body, "parts" | "style">): string {
  if (!isObject(data)) refuse("body", "a form must be an object");
  const all = Object.entries(data).flatMap(([key, value]): Pair[] => {
    const part = partOf(parts, key);
    const own = part ? part.style : style;
    const escape = escapeFor(key, own ?? FORM, "query");
    if (own && value !== undefined) return pairs(key, value, own, escape);
    return itemsOf(value).map((item) => [escape(key), escape(textOf(item, part))]);
  });
  return joinPairs(all, "&");
}

export function multipart(media: string, sections: readonly Section[]): Content {
  const boundary = randomHex();
  const quoted = (text: string) => `"${text.replace(/["\r\n\\]/g, encodeURIComponent)}"`;
  const pieces = sections.flatMap(({ name, content, media, filename }) => {
    let head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (filename !== undefined) head += `; filename=${quoted(filename)}`;
    if (media) head += `\r\nContent-Type: ${media}`;
    return [`${head}\r\n\r\n`, content, "\r\n"];
  });
  return { media: `${media}; boundary=${boundary}`, pieces: [...pieces, `--${boundary}--\r\n`] };
}

export function isBlob(value: unknown): value is BlobLike {
  return typeof (value as Blob | undefined)?.arrayBuffer === "function";
}

/** Such a file can be read only once, and its size is not known. */
export function isStream(value: unknown): boolean {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}

function withCharset(media: string, text: string): string {
  const charset = /;\s*charset="?([\w.:-]+)/i.exec(media)?.[1];
  const isAscii = !/[^\0-\x7f]/.test(text);
  if (charset && !isAscii && !/^utf-?8$/i.test(charset)) {
    refuse("body", `cannot be written in ${charset}, as JavaScript writes only UTF-8`);
  }
  return charset || isAscii ? media : `${media}; charset=utf-8`;
}

function sectionsOf({ value, shape, parts, style }: Body): Section[] {
  if (!(isObject(value) || Array.isArray(value))) refuse("body", "expected an object");
  // The schema knows a file as a string, so one stands in for it while the rest is validated.
  const files = new Map<unknown, FileContent>();
  const standIn = (item: unknown): unknown => {
    if (Array.isArray(item)) return item.map(standIn);
    if (!isFile(item)) return item;
    const name = randomHex();
    files.set(name, item);
    return name;
  };
  const plain = Array.isArray(value)
    ? standIn(value)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, standIn(item)]));

  return Object.entries(requestData(shape!, plain) as object).flatMap(([name, data]) => {
    const part = partOf(parts, name);
    const own = part ? part.style : style;
    if (own && data !== undefined) {
      return pairs(name, data, own, unescaped).map(([name, content]) => ({ name, content }));
    }
    return itemsOf(data).map((item): Section => {
      const file = files.get(item) ?? (part?.isFile && typeof item === "string" ? item : undefined);
      if (file !== undefined) {
        return { name, content: file, media: mediaOf(file, part), filename: nameOf(file) ?? name };
      }
      const usual = typeof item === "object" ? "application/json" : undefined;
      return { name, content: textOf(item, part), media: part?.media ?? usual };
    });
  });
}

function partOf(parts: readonly Part[] = [], key: string): Part | undefined {
  return parts.find((part) => part.key === key) ?? parts.find((part) => part.key === "*");
}

/** A list gives one entry for each item. */
function itemsOf(value: unknown): unknown[] {
  return [value].flat().filter((item) => item !== undefined && item !== null);
}

function textOf(item: unknown, part: Part | undefined): string {
  return part?.media && isJsonMedia(part.media) ? stringifyJson(item) : spelled(item);
}

function isFile(value: unknown): value is Exclude<FileContent, string> {
  return value instanceof Uint8Array || isBlob(value) || isStream(value);
}

function mediaOf(file: FileContent, part?: Part): string {
  const own = isBlob(file) && isHeaderText(file.type) ? file.type : "";
  return own || part?.media || ANY_BYTES;
}

/** A File has a name, and a stream that Node reads from disk has a path. */
function nameOf(file: FileContent): string | undefined {
  const { name, path } = file as { name?: unknown; path?: unknown };
  if (typeof name === "string" && name) return name;
  return typeof path === "string" ? path.split(/[\\/]/).pop() : undefined;
}
