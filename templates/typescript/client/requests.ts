/** From arguments to a request. Each is validated before anything is sent. */

import { codec, pointerTo, type Shape, ValidationError } from "../_runtime/index.js";
import { isHeaderText, type Outgoing } from "./transport.js";

const PLACEHOLDER = /\{([^{}]+?)\*?\}/g;
const SEPARATORS: Record<string, string> = { comma: ",", space: " ", pipe: "|" };

type Pair = [string, string];

interface Manner {
  style?: string;
  required?: boolean;
}

/** A request that is being put together. */
export class Draft {
  readonly #verb: string;
  readonly #prefix: string;
  readonly #route: string;
  readonly #segments = new Map<string, string>();
  readonly #query = new Map<string, Pair[]>();
  readonly #headers: Record<string, string> = {};
  #content: string | Uint8Array | undefined;

  constructor(verb: string, prefix: string, route: string) {
    this.#verb = verb;
    this.#prefix = prefix;
    this.#route = route;
  }

  /** `taken` are the words that would make this the path of another method. */
  path(key: string, value: unknown, shape: Shape, taken: readonly string[] = []): void {
    const text = listed(checked(key, value, shape));
    const isNested = this.#route.includes(`{${key}*}`);
    const segments = (isNested ? text.split("/") : [text]).filter(Boolean);
    if (taken.includes(text) || !segments.length || segments.some((s) => /^\.\.?$/.test(s))) {
      refuse(key, `${JSON.stringify(text)} would change the route`);
    }
    this.#segments.set(key, segments.map(escaped).join("/"));
  }

  query(key: string, value: unknown, shape: Shape, how: Manner = {}): void {
    this.#query.set(key, []); // Keeps its place, should a cursor fill it later.
    if (how.required || value !== undefined) {
      this.#query.set(key, pairs(key, checked(key, value, shape), how.style));
    }
  }

  header(key: string, value: unknown, shape: Shape, how: Manner = {}): void {
    if ((how.required || value !== undefined) && checked(key, value, shape) !== null) {
      if (!isHeaderText(listed(value))) refuse(key, "must be one line of ASCII");
      this.#headers[key.toLowerCase()] = listed(value);
    }
  }

  cookie(key: string, value: unknown, shape: Shape, how: Manner = {}): void {
    if ((how.required || value !== undefined) && checked(key, value, shape) !== null) {
      const pair = `${key}=${escaped(listed(value))}`;
      const earlier = this.#headers["cookie"];
      this.#headers["cookie"] = earlier ? `${earlier}; ${pair}` : pair;
    }
  }

  accept(media: string): void {
    this.#headers["accept"] = media;
  }

  json(value: unknown, shape: Shape, media = "application/json"): void {
    codec(shape).parse(value);
    this.content(JSON.stringify(value), media);
  }

  form(value: unknown, shape: Shape, style: string): void {
    codec(shape).parse(value);
    if (!isObject(value) || Array.isArray(value)) refuse("body", "a form must be an object");
    const all = entries(value).flatMap(([key, item]) => pairs(key, item, style));
    this.content(urlEncoded(all), "application/x-www-form-urlencoded");
  }

  content(value: unknown, media: string): void {
    if (typeof value !== "string" && !(value instanceof Uint8Array)) {
      refuse("body", "expected text or bytes");
    }
    this.#content = value;
    this.#headers["content-type"] = media;
  }

  fill(template: string): string {
    return template.replace(PLACEHOLDER, (_, key: string) => this.#segments.get(key) ?? "");
  }

  location(): string {
    // Some descriptions tell routes apart by a fragment, which is never sent.
    return this.#prefix + this.fill(this.#route.replace(/#.*/s, ""));
  }

  /** `changed` overrides one parameter of the query. */
  request(changed?: [string, unknown]): Outgoing {
    const query = new Map(this.#query);
    if (changed) query.set(changed[0], [[changed[0], listed(changed[1])]]);
    const path = this.location();
    const search = urlEncoded([...query.values()].flat());
    const target = search ? `${path}${path.includes("?") ? "&" : "?"}${search}` : path;
    return { verb: this.#verb, target, headers: { ...this.#headers }, content: this.#content };
  }
}

export function refuse(key: string, message: string): never {
  throw new ValidationError("The request", [{ pointer: pointerTo([null, key]), message }]);
}

function checked(key: string, value: unknown, shape: Shape): unknown {
  try {
    codec(shape).parse(value);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    const prefix = pointerTo([null, key]);
    const moved = error.problems.map((p) => ({ ...p, pointer: prefix + p.pointer }));
    throw new ValidationError("The request", moved);
  }
  if (/\p{Cs}/u.test(listed(value))) {
    refuse(key, "holds a lone surrogate, which UTF-8 cannot spell");
  }
  return value;
}

/** A value in a query or a form, in one of OpenAPI's styles. */
function pairs(key: string, data: unknown, style = "repeat"): Pair[] {
  if (!isObject(data)) return data === null ? [] : [[key, spelled(data)]];
  const separator = SEPARATORS[style];
  if (separator) return entries(data).length ? [[key, listed(data, separator)]] : [];
  return entries(data).flatMap(([inner, item]): Pair[] => {
    if (style === "deep") return pairs(`${key}[${inner}]`, item, style);
    if (Array.isArray(data)) return [[key, spelled(item)]];
    return item === null ? [] : [[inner, spelled(item)]];
  });
}

function listed(data: unknown, separator = ","): string {
  const items = Array.isArray(data) ? data : isObject(data) ? entries(data).flat() : [data];
  return items.map(spelled).join(separator);
}

function spelled(data: unknown): string {
  return typeof data === "string" ? data : JSON.stringify(data);
}

function urlEncoded(all: Pair[]): string {
  return all.map((pair) => pair.map(escaped).join("=")).join("&").replace(/%20/g, "+");
}

/** All but RFC 3986's unreserved characters. */
function escaped(text: string): string {
  const hex = (char: string) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, hex);
}

function isObject(data: unknown): data is object {
  return typeof data === "object" && data !== null;
}

function entries(data: object): [string, unknown][] {
  return Object.entries(data).filter(([, item]) => item !== undefined);
}
