/** From a response to a result, by its real status and media type. */

import { accepts, type Shape } from "../_runtime/index.js";
import { ApiError } from "./base.js";
import { essence, isJsonMedia } from "./checks.js";
import { asBytes } from "./contents.js";
import { misfit } from "./errors.js";
import { type Operation, type Reading, SAFE_VERBS } from "./operations.js";
import {
  beginning,
  byStatus,
  decodeJson,
  decoderFor,
  type Incoming,
  invalid,
  whole,
} from "./responses.js";
import type { Session } from "./settings.js";

const WITHOUT_BODY = [204, 205, 304];

/** The data of a whole response. */
export async function read(
  session: Session,
  response: Incoming,
  operation: Operation,
): Promise<unknown> {
  const { options, withResponse } = session;
  const as = wayToRead(operation.results, response, operation.verb);
  if (as === "nothing" && !withResponse) return void (await beginning(response));
  const content = await whole(response, options.maxResponseBytes);
  if (as === "nothing") return undefined;
  if (as === "bytes") return asBytes(content);
  if (as === "text") return decoderFor(response.headers.get("content-type") ?? "").decode(content);
  if (content.length === 0) {
    if (accepts(as, null)) return null;
    throw invalid(response, "the server reports success, but sent no body", "");
  }
  return decodeResult(session, response, operation, utf8(response, content), as, !options.strict);
}

/** JSON text as a model. If it does not fit, the error says what the server says in it. */
export function decodeResult(
  { connection }: Session,
  response: Incoming,
  { errors = [] }: Operation,
  text: string,
  shape: Shape,
  isLenient: boolean,
): unknown {
  try {
    return decodeJson(response, text, shape, isLenient);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    throw misfit(error, response.redact(text), errors, connection.errors ?? {});
  }
}

/** Whether its status rules out a body. If so, this finishes the response. */
export async function hasNoBody(response: Incoming): Promise<boolean> {
  if (!WITHOUT_BODY.includes(response.status)) return false;
  await beginning(response);
  return true;
}

/** What the description leaves unsaid is read as the first thing that it says. */
function wayToRead(results: readonly Reading[], response: Incoming, verb: string): Reading[2] {
  const { status, headers, accept } = response;
  if (WITHOUT_BODY.includes(status)) {
    // A 304 answers only a caller's condition, and a write that is done must not fail.
    if (status === 304 || !SAFE_VERBS.includes(verb)) return "nothing";
    if (results.some(([listed, , as]) => as === "nothing" && listed !== "304")) return "nothing";
  }
  const media = essence(headers.get("content-type") ?? "");
  const isAsked = () => accept.split(",").map(essence).includes(media);
  const found = byStatus(results, status) ?? byStatus(results, results[0]![0])!;
  return byMedia(
    found.filter(([, , , when]) => !when || isAsked()),
    headers.get("content-type") ?? "",
  )[2];
}

function byMedia(readings: readonly Reading[], media: string): Reading {
  const [name, given] = [essence(media), media.toLowerCase().replace(/[ "]/g, "").split(";")];
  const [exact] = readings
    .filter(([, listed]) => listed.split(";").every((part) => given.includes(part)))
    .sort(([, one], [, other]) => other.length - one.length);
  const tests = [
    (listed: string) => isJsonMedia(listed) && isJsonMedia(name),
    (listed: string) => listed === `${name.split("/")[0]}/*`,
    (listed: string) => listed === "*/*",
  ];
  const found = tests.map((test) => readings.find(([, listed]) => test(listed)));
  return exact ?? found.find(Boolean) ?? readings[0]!;
}

function utf8(response: Incoming, content: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    throw invalid(response, "it is not JSON in UTF-8");
  }
}
