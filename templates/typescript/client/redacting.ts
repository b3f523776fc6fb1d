/** Keeping secrets out of errors. */

import { isObject, unicodeEscape } from "../_runtime/index.js";
import type { Proof } from "./credentials.js";
import type { Operation } from "./operations.js";
import { escaped } from "./styles.js";

// A shorter secret would be found inside ordinary words.
const SHORTEST_SECRET = 8;
const PUBLIC_HEADER =
  /^(?:accept.*|content-.*|if-.*|range|user-agent|.*version|.*(?:request|trace)-id)$/;
const WORD_START = /(?<![\p{L}\p{N}_])/gu;
const WORD_OR_KEY_GOES_ON = /^(?:[\p{L}\p{N}_]|"\s*:)/u;

export type Redact = (text: string) => string;

/** Some servers repeat a secret that they refuse. Any header of the user's may hold one. */
export function redactor(
  proofs: readonly Proof[],
  headers: Record<string, string>,
  { parameters = [], body }: Operation,
): Redact {
  return (text) => {
    const given = Object.entries(headers).filter(([name]) => !PUBLIC_HEADER.test(name));
    for (const { key, value, isSecret } of parameters) {
      if (isSecret && typeof value === "string") given.push([key, value]);
    }
    const secrets = [
      ...proofs.flatMap((proof) => proof.secrets),
      ...given.flatMap(([name, value]) => [value, ...partsOf(name, value)]),
    ];
    const clean = [...spellingsOf(secrets)]
      .sort((one, other) => other.length - one.length)
      .reduce((rest, secret) => rest.split(secret).join("[redacted]"), text);
    return body?.secretKeys ? redactWords(clean, textsUnder(body.secretKeys, body.value)) : clean;
  };
}

/**
 * For a body's secrets, which may be thousands, and may be words such as "password".
 * So this makes one pass, and leaves a key, or a code such as `weak_password`, whole.
 */
function redactWords(text: string, secrets: readonly string[]): string {
  const spellings = spellingsOf(secrets);
  const starts = new Set([...spellings].map((each) => each.slice(0, SHORTEST_SECRET)));
  const lengths = [...new Set([...spellings].map((each) => each.length))].sort((a, b) => b - a);
  let [clean, done] = ["", 0];
  for (const { index: at = 0 } of text.matchAll(WORD_START)) {
    if (at < done || !starts.has(text.slice(at, at + SHORTEST_SECRET))) continue;
    const isSecret = (end: number) =>
      spellings.has(text.slice(at, end)) && !WORD_OR_KEY_GOES_ON.test(text.slice(end));
    const end = lengths.map((length) => Math.min(at + length, text.length)).find(isSecret);
    if (end !== undefined) [clean, done] = [`${clean}${text.slice(done, at)}[redacted]`, end];
  }
  return clean + text.slice(done);
}

function spellingsOf(secrets: readonly string[]): Set<string> {
  const all = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => {
      const inJson = JSON.stringify(secret).slice(1, -1);
      const inAscii = inJson.replace(/[^ -~]/g, unicodeEscape);
      const inAddress = escaped(secret.replace(/\p{Cs}/gu, "?"));
      return [secret, inAddress, inJson, inAscii, inAscii.replace(/\//g, "\\/")];
    });
  return new Set(all);
}

function textsUnder(keys: readonly string[], value: unknown, isSecret = false): string[] {
  if (typeof value === "string") return isSecret ? [value] : [];
  if (!(isObject(value) || Array.isArray(value))) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    textsUnder(keys, item, isSecret || keys.includes(key)),
  );
}

/** The token after a word such as Bearer, or the value of each cookie. */
function partsOf(header: string, value: string): string[] {
  const after = (sign: string) => (text: string) => text.slice(text.indexOf(sign) + 1);
  return header === "cookie" ? value.split(";").map(after("=")) : [after(" ")(value)];
}
