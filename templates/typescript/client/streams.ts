/** Responses that are read as they come: server-sent events, JSON Lines and plain chunks. */

import { accepts, isObject, type Shape, stringifyJson } from "../_runtime/index.js";
import type { EventStream, ServerEvent } from "./base.js";
import { essence } from "./checks.js";
import { asBytes } from "./contents.js";
import type { Operation } from "./operations.js";
import { prepare } from "./requests.js";
import {
  beginning,
  type Incoming,
  invalid,
  jsonOrText,
  received,
  result,
  tooLarge,
} from "./responses.js";
import { decodeResult } from "./results.js";
import type { Session } from "./settings.js";
import { open } from "./transport.js";

const END = "[DONE]";

interface Streaming {
  framing: "events" | "lines" | "json_seq" | "bytes";
  /** With `event`, the shape is that of the whole event and not of its data. */
  item: "json" | "text" | "event" | "bytes";
  shape?: Shape;
}

type Frame = { event?: string; data: string };
type Streamed = Operation & { streaming: Streaming };

export function stream<Item>(session: Session, operation: Streamed): EventStream<Item> {
  const control = new AbortController();
  const start = async () => {
    const request = prepare(operation, session.prefix);
    const response = await open(session, { ...request, isTransfer: true, signal: control.signal });
    await checkMedia(response, operation);
    response.detach();
    return response;
  };
  let started: Promise<Incoming> | undefined;
  let isRead = false;

  async function* events(): AsyncGenerator<ServerEvent<Item>> {
    if (isRead) throw new TypeError("a stream can be read only once");
    isRead = true;
    try {
      const response = await (started ??= start());
      for await (const event of itemsOf(session, response, operation)) {
        if (control.signal.aborted) return;
        yield event as ServerEvent<Item>;
      }
    } catch (error) {
      if (!control.signal.aborted) throw error;
    }
  }

  const items: EventStream<Item> = {
    events,
    close: () => control.abort(),
    async *[Symbol.asyncIterator]() {
      for await (const { data } of events()) yield data;
    },
  };
  if (!session.withResponse) return items;
  // `WithResponse` tells callers that this is a promise.
  return (started = start()).then((response) => result(session, response, items)) as never;
}

/** An error page or a whole JSON body must not pass for a stream without items. */
async function checkMedia(response: Incoming, { results, streaming }: Streamed): Promise<void> {
  const [media, wanted] = [essence(response.headers.get("content-type") ?? ""), results[0]![1]];
  const isAlike = streaming.framing === "lines" && /json|^text\/plain$|octet-stream$/.test(media);
  if (!media || media === wanted || isAlike || streaming.framing === "bytes") return;
  if (response.status === 204) return;
  const body = jsonOrText(response.redact(await beginning(response)));
  throw invalid(response, `expected ${wanted}, got ${media}`, body);
}

async function* itemsOf(
  session: Session,
  response: Incoming,
  operation: Streamed,
): AsyncGenerator<Partial<ServerEvent<unknown>>> {
  const { framing, item, shape } = operation.streaming;
  const { maxResponseBytes: most, strict } = session.options;
  const decode = (text: string, { event, data }: Frame = { data: text }) =>
    decodeResult(session, response, operation, text, shape!, !(strict || isError(data, event)));
  if (framing === "bytes") {
    for await (const chunk of received(response)) yield { data: asBytes(chunk) };
  } else if (framing === "lines") {
    for await (const lines of linesOf(response, most, true)) {
      for (const line of lines) if (line.trim()) yield { data: decode(line) };
    }
  } else if (framing === "json_seq") {
    for await (const text of sequenceOf(response, most)) yield { data: decode(text) };
  } else {
    let isStream = response.status === 204 || response.headers.has("content-type");
    for await (const event of eventsOf(response, most)) {
      isStream = true;
      const { data } = event;
      if (data === END) return;
      // Servers keep a connection alive with events that hold nothing.
      if (item === "json" && !data && !accepts(shape!, data)) continue;
      if (item === "text") yield event;
      else if (item === "event") yield { ...event, data: decode(wholeEvent(event), event) };
      else yield { ...event, data: decodeData(data, shape!, () => decode(data, event)) };
    }
    if (!isStream) throw invalid(response, "it has no media type and no event");
  }
}

/** Whether an item reports a failure, which lenient reading would take for data. */
function isError(text: string, event: string | undefined): boolean {
  const data = /^\s*\{\s*"error"/.test(text) && jsonOrText(text);
  return event === "error" || (isObject(data) && Object.keys(data).length === 1);
}

/** As JSON, with its data in place if that is JSON too. */
function wholeEvent({ event, id, data }: ServerEvent<string>): string {
  const head = stringifyJson({ event, id: id || null }).slice(0, -1);
  return `${head},"data":${jsonOrText(data) === data ? stringifyJson(data) : data}}`;
}

/** Data that is no JSON is tried as a string. */
function decodeData(data: string, shape: Shape, decode: () => unknown): unknown {
  try {
    return decode();
  } catch (error) {
    if (jsonOrText(data) === data && accepts(shape, data)) return data;
    throw error;
  }
}

/** By the rules of the WHATWG's HTML standard. An event that the stream ends in is dropped. */
async function* eventsOf(response: Incoming, most: number): AsyncGenerator<ServerEvent<string>> {
  let [event, data, size] = ["", [] as string[], 0];
  let id: string | undefined;
  let retry: number | undefined;
  for await (const lines of linesOf(response, most, false)) {
    for (const line of lines) {
      const [, field, value = ""] = /^([^:]*)(?:: ?(.*))?$/s.exec(line)!;
      if (!line) {
        if (data.length > 0) yield { event: event || "message", id, retry, data: data.join("\n") };
        [event, data, size] = ["", [], 0];
      } else if (field === "data") {
        if ((size += line.length) > most) throw tooLarge(response, most);
        data.push(value);
      } else if (field === "event") event = value;
      else if (field === "id" && !value.includes("\0")) id = value;
      else if (field === "retry" && /^\d+$/.test(value)) retry = Number(value);
    }
  }
}

/** RFC 7464: a separator starts each item, which may have several lines. */
async function* sequenceOf(response: Incoming, most: number): AsyncIterable<string> {
  let text = "";
  for await (const lines of linesOf(response, most, true)) {
    const items = lines
      .map((line) => `${line}\n`)
      .join("")
      .split("\x1e");
    items[0] = text + items[0];
    text = items.pop()!;
    if (text.length > most) throw tooLarge(response, most);
    // The last one need not wait for the next separator, if it is whole.
    if (/^[\]}\x1e]/.test(lines[lines.length - 1] ?? "") && jsonOrText(text) !== text) {
      items.push(text);
      text = "";
    }
    yield* items.filter((item) => item.trim());
  }
  if (text.trim()) yield text;
}

/** For each chunk, the lines that it completes. */
async function* linesOf(
  response: Incoming,
  most: number,
  isJson: boolean,
): AsyncGenerator<string[]> {
  const separator = isJson ? "\n" : /\r\n|\n|\r/;
  const decoder = new TextDecoder("utf-8", { fatal: isJson });
  const decode = (chunk?: Uint8Array) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw invalid(response, "it is not JSON in UTF-8");
    }
  };
  let [unfinished, endedInReturn] = ["", false];
  for await (const chunk of response.chunks) {
    const text = decode(chunk);
    // A chunk may end between the two characters of a line's end.
    const pieces = (endedInReturn ? text.replace(/^\n/, "") : text).split(separator);
    endedInReturn = text ? !isJson && text.endsWith("\r") : endedInReturn;
    pieces[0] = unfinished + pieces[0];
    if (pieces.some((piece) => piece.length > most)) throw tooLarge(response, most);
    unfinished = pieces.pop()!;
    yield pieces;
  }
  // The last line of JSON needs no end.
  if (isJson) yield [unfinished + decode()];
}
