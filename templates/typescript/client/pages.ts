/** Lists that come in pages: by a cursor, an offset, a number, an address or a Link header. */

import { identity, isObject, own } from "../_runtime/index.js";
import { ApiError, type Pages } from "./base.js";
import { send } from "./calls.js";
import type { Operation, Parameter } from "./operations.js";
import { prepare } from "./requests.js";
import { type Incoming, invalid } from "./responses.js";
import { hasNoBody, read } from "./results.js";
import type { Session } from "./settings.js";
import { open, resolve } from "./transport.js";

const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"<])*)/g;
const LINK_PARAMETER = /;\s*([^\s=;]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g;

/** A place in a page is the keys that lead there. */
type Place = readonly string[];

interface Paging {
  kind: "cursor" | "offset" | "page" | "next_url" | "link";
  /** Without one, the page is the list. */
  items?: Place;
  next?: Place;
  more?: Place;
  total?: Place;
  /** The places without which a page is faulty, and not just empty or the last. */
  required?: readonly ("items" | "next")[];
  /** A page may still lack this many keys at the start of `next`, and is then the last. */
  nextOptionalDepth?: number;
  /** The query parameter that takes the cursor, the offset or the page's number. */
  parameter?: string;
  first?: number;
}

type Paged = Operation & { paging: Paging };

interface Fetched {
  response: Incoming;
  data: unknown;
  items: unknown[];
}

export function pages<Page, Item>(session: Session, described: Paged): Pages<Page, Item> {
  const operation = numbered(described);
  const first = () => send<Page>(session, operation);
  return {
    then: (onPage, onError) => first().then(onPage, onError),
    catch: (onError) => first().catch(onError),
    finally: (onEnd) => first().finally(onEnd),
    async *pages() {
      for await (const { data } of walk(session, operation)) yield data as Page;
    },
    async *[Symbol.asyncIterator]() {
      for await (const { items } of walk(session, operation)) yield* items as Item[];
    },
  };
}

/** Without a page's number, some servers send the whole list. */
function numbered(operation: Paged): Paged {
  const { kind, first = 0 } = operation.paging;
  const isGiven = (positionOf(operation)?.value ?? null) !== null;
  return kind === "page" && !isGiven ? movedTo(operation, first) : operation;
}

/** The parameter that takes the cursor, the offset or the page's number. */
function positionOf({ parameters, paging }: Paged): Parameter | undefined {
  return parameters?.find((each) => each.in === "query" && each.key === paging.parameter);
}

function movedTo(operation: Paged, value: unknown): Paged {
  const given = positionOf(operation)!;
  const { shape: _, ...unchecked } = given;
  const moved = (each: Parameter) => (each === given ? { ...unchecked, value } : each);
  return { ...operation, parameters: operation.parameters!.map(moved) };
}

async function* walk(session: Session, operation: Paged): AsyncGenerator<Fetched> {
  const { kind, first = 0, total } = operation.paging;
  const given = positionOf(operation);
  const isCounted = kind === "offset" || kind === "page";
  const asked = new Set<string>();
  let request = prepare(operation, session.prefix);
  let position = Number(given?.value ?? first);
  let count = kind === "offset" ? position - first : 0;
  let previous = "";
  for (;;) {
    asked.add(String(request.target));
    const response = await open(session, request);
    if (await hasNoBody(response)) return;
    const page = await readPage(session, response, operation);
    if (isCounted) {
      // A server that ignores the parameter gives its first page for ever.
      const content = identity(page.data);
      if (content === previous) throw repeated(page);
      previous = content;
    }
    yield page;
    const more = operation.paging.more && at(page.data, operation.paging.more);
    count += page.items.length;
    // Some servers give 0 or -1 for a total that they do not know.
    const stated = Number((total && at(page.data, total)) ?? NaN);
    const isComplete = Math.min(page.items.length, 1) <= stated && stated <= count;
    if (more === false || (isComplete && more !== true)) return;
    let next: unknown;
    if (isCounted) {
      if (page.items.length === 0) return;
      next = position += kind === "offset" ? page.items.length : 1;
    } else if ((next = nextOf(page, operation.paging, more === true)) === undefined) {
      return;
    }
    if (given) {
      request = prepare(movedTo(operation, next), session.prefix);
    } else {
      request = { ...request, target: addressOf(page, String(next), session) };
    }
    if (asked.has(String(request.target))) throw repeated(page);
  }
}

async function readPage(session: Session, response: Incoming, operation: Paged): Promise<Fetched> {
  const { items: place = [], required } = operation.paging;
  const data = await read(session, response, operation);
  const items = at(data, place, false);
  if (items === undefined && required?.includes("items")) {
    throw invalid(response, `the page has no ${place.join(".")}`);
  }
  return { response, data, items: Array.isArray(items) ? items : [] };
}

/** The next cursor or address; undefined after the last page. */
function nextOf({ response, data }: Fetched, paging: Paging, hasMore: boolean): unknown {
  const { next: place, required, nextOptionalDepth = 0 } = paging;
  const isDue = () => at(data, place!.slice(0, nextOptionalDepth)) !== undefined;
  const next = place ? at(data ?? null, place) : nextLink(response.headers.get("link") ?? "");
  const isLast = next === undefined || next === null || next === "";
  const isMissing = next === undefined && required?.includes("next") && isDue();
  if (isMissing || (isLast && hasMore)) {
    throw invalid(response, `the page has no ${place?.join(".") ?? "link to the next"}`);
  }
  return isLast ? undefined : next;
}

/** Undefined if a key is missing, and null after a null. Through a list it takes the last item. */
function at(data: unknown, place: Place, entersLists = true): unknown {
  for (const key of place) {
    if (Array.isArray(data) && entersLists) data = data[data.length - 1] ?? null;
    if (data !== null) data = isObject(data) ? own(data, key) : undefined;
  }
  return data;
}

function nextLink(header: string): string | undefined {
  for (const [, address, parameters = ""] of header.matchAll(LINK)) {
    const all = [...parameters.matchAll(LINK_PARAMETER)];
    const [rel, anchor] = ["rel", "anchor"].map((n) => all.find((p) => p[1]!.toLowerCase() === n));
    if (anchor) continue; // The link is about another resource.
    if ((rel?.[2] ?? rel?.[3])?.toLowerCase().split(/\s+/).includes("next")) return address;
  }
  return undefined;
}

/** Credentials go with it, so it must be on the API's own origin. */
function addressOf({ response }: Fetched, reference: string, { baseUrl }: Session): URL {
  const url = resolve(reference, response.url);
  if (url?.origin === new URL(baseUrl).origin) return url;
  const message = `the next page is at ${url?.origin ?? "no valid address"}, not at the API's own`;
  throw new ApiError(response.status, "foreign_address", message);
}

function repeated({ response }: Fetched): ApiError {
  return new ApiError(response.status, "repeated_cursor", "the server led back to an earlier page");
}
