/** From an operation and its arguments to a request. */

import { isObject, stringifyJson, unicodeEscape, ValidationError } from "../_runtime/index.js";
import { type Content, contentOf, formOf } from "./bodies.js";
import {
  checked,
  checkEncodable,
  isHeaderText,
  isJsonMedia,
  refuse,
  unknownKey,
} from "./checks.js";
import type { Operation, Parameter } from "./operations.js";
import { escapeFor, FORM, inline, joinPairs, pairs, SIMPLE, spelled, unescaped } from "./styles.js";

const PLACEHOLDER = /\{([^{}]+?)(\*?)\}/g;

/** All of a request but what its client adds: the address, credentials and usual headers. */
export interface Outgoing {
  readonly operation: Operation;
  /** The path and the query below the base address, or a whole address on its origin. */
  readonly target: string | URL;
  readonly headers: Record<string, string>;
  readonly content?: Content | undefined;
  /** Whether it may take any time, as long as bytes keep coming. */
  readonly isTransfer?: boolean;
  readonly signal?: AbortSignal | undefined;
}

export function prepare(operation: Operation, prefix: string): Outgoing {
  const { parameters = [], body, options: [options, ...keys] = [{}] } = operation;
  const unknown = unknownKey(options, keys);
  if (unknown !== undefined) refuse(unknown, `is no option; this method has ${keys.join(", ")}`);
  const path = prefix + fill(operation.path, parameters);
  const headers: Record<string, string> = {};
  const query: string[] = [];
  for (const parameter of parameters) {
    if (parameter.in === "path" || !(parameter.required || parameter.value !== undefined)) continue;
    const { key, in: place } = parameter;
    const text = written(parameter);
    if (text === undefined) continue;
    if (place === "query" || place === "querystring") query.push(text);
    else if (!isHeaderText(text)) refuse(key, "must be one line of ASCII");
    else addHeader(headers, place === "cookie" ? "cookie" : key, text);
  }
  const hasBody = body && !(body.optional && body.value === undefined);
  const content = hasBody ? contentOf(body) : undefined;
  for (const piece of content?.pieces ?? []) {
    if (typeof piece === "string") checkEncodable("body", piece);
    // A Node stream that fails before it is read would end the process. Reading it throws.
    (piece as { on?(event: "error", act: () => void): void }).on?.("error", () => {});
  }
  const isTransfer = content?.pieces.some((piece) => typeof piece !== "string") ?? false;
  return {
    operation,
    target: withQuery(path, query.filter(Boolean).join("&")),
    headers,
    content,
    isTransfer,
  };
}

/** A path with each parameter in its place. None may lead to another route. */
export function fill(template: string, parameters: readonly Parameter[] = []): string {
  return template.replace(PLACEHOLDER, (_, key: string, keepsSlashes: string) => {
    const parameter = parameters.find((each) => each.in === "path" && each.key === key)!;
    const { style = SIMPLE, rivals = [] } = parameter;
    const data = dataOf(parameter);
    const escape = escapeFor(key, style, "path");
    const text = data === null ? "" : inline(key, data, style, escape);
    const segments = (keepsSlashes ? text.split(style.allowReserved ? "/" : "%2F") : [text]).filter(
      Boolean,
    );
    // An address reads an escaped dot as a dot.
    const climbs = segments.some((segment) => /^(?:\.|%2e){1,2}$/i.test(segment));
    if (segments.length === 0 || climbs || rivals.includes(text)) {
      refuse(key, `${JSON.stringify(spelled(data))} would change the route`);
    }
    return segments.join("/");
  });
}

export function withQuery(address: string, query: string): string {
  if (!query) return address;
  return `${address}${address.includes("?") ? "&" : "?"}${query}`;
}

/** Cookies add up. Any other header replaces one of its name. */
export function addHeader(headers: Record<string, string>, name: string, text: string): void {
  const earlier = name.toLowerCase() === "cookie" && headers["cookie"];
  headers[name.toLowerCase()] = earlier ? `${earlier}; ${text}` : text;
}

/** A parameter outside the path, as it goes on the wire; undefined if nothing does. */
function written(parameter: Parameter): string | undefined {
  const { key, in: place, media = "", style = place === "header" ? SIMPLE : FORM } = parameter;
  const data = dataOf(parameter);
  if (data === null) return undefined;
  if (place === "header") {
    const text = inline(key, data, style, unescaped);
    return isJsonMedia(media) ? text.replace(/[^ -~]/g, unicodeEscape) : text;
  }
  if (place === "querystring") {
    return isObject(data) ? formOf(data, {}) : escapeFor(key, FORM, "query")(spelled(data));
  }
  const escape = style.name === "cookie" ? unescaped : escapeFor(key, style, "query");
  const all = pairs(key, data, style, escape);
  if (place === "query") return joinPairs(all, "&");
  if (all.flat().some((text) => text.includes(";"))) {
    refuse(key, "holds a semicolon, which would start another cookie");
  }
  return joinPairs(all, "; ") || undefined;
}

function dataOf({ key, value, shape, media, isSecret }: Parameter): unknown {
  try {
    const data = shape ? checked(key, value, shape) : value;
    return media && isJsonMedia(media) ? stringifyJson(data) : data;
  } catch (error) {
    if (isSecret && error instanceof ValidationError) refuse(key, "does not fit its type");
    throw error;
  }
}
