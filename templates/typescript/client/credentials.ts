/** Credentials go where the description says, and nowhere else. */

import { isObject, own, unicodeEscape } from "../_runtime/index.js";
import type { ClientOptions, Secret, SecretSource } from "./base.js";
import { isHeaderText } from "./checks.js";
import type { Alternatives, Connection, Credential, Operation } from "./operations.js";
import { escaped } from "./styles.js";

// A shorter secret would be found inside ordinary words.
const SHORTEST_SECRET = 8;
const PUBLIC_HEADER =
  /^(?:accept.*|content-.*|if-.*|range|user-agent|.*version|.*(?:request|trace)-id)$/;

/** A secret as it is sent, and every form of it that a server might repeat. */
export interface Proof {
  readonly credential: Credential;
  readonly text: string;
  readonly secrets: readonly string[];
}

export type Redact = (text: string) => string;

/** The first alternative that `auth` meets, or else the first that `apiKey` alone does. */
export async function prove(
  { credentials }: Connection,
  alternatives: Alternatives,
  { auth = {}, apiKey }: ClientOptions,
): Promise<Proof[]> {
  const source = (name: string) => own<SecretSource>(auth, name);
  const met = alternatives.find((names) => names.every((name) => source(name) !== undefined));
  if (met) return Promise.all(met.map((name) => proofOf(name, credentials[name]!, source(name)!)));
  if (apiKey === undefined) return [];
  const single = alternatives.filter((names) => names.length === 1).map(([n]) => credentials[n!]!);
  const wantsBasic = Array.isArray(apiKey);
  const fitting = single.filter(({ prefix }) => (prefix === "Basic") === wantsBasic);
  // An address ends up in servers' logs.
  const credential = fitting.find(({ place }) => place !== "query") ?? fitting[0] ?? single[0];
  return credential ? [await proofOf("apiKey", credential, apiKey)] : [];
}

/** Throws for what cannot be a secret. No message shows the value. */
export function checkSecret(name: string, secret: unknown): asserts secret is Secret {
  const parts: unknown[] = Array.isArray(secret) && secret.length === 2 ? secret : [secret];
  if (!parts.every((part) => typeof part === "string")) {
    throw new TypeError(`${name} must be a string, a [user, password] pair or a function`);
  }
  if (!parts.join("").trim()) throw new TypeError(`${name} is empty`);
}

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
      ...(body?.secretKeys ? textsUnder(body.secretKeys, body.value) : []),
    ];
    return secrets
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .flatMap((secret) => {
        const inJson = JSON.stringify(secret).slice(1, -1);
        const inAscii = inJson.replace(/[^ -~]/g, unicodeEscape);
        return [secret, escaped(secret), inJson, inAscii, inAscii.replace(/\//g, "\\/")];
      })
      .sort((one, other) => other.length - one.length)
      .reduce((clean, secret) => clean.split(secret).join("[redacted]"), text);
  };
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

async function proofOf(name: string, credential: Credential, source: SecretSource): Promise<Proof> {
  const secret = typeof source === "function" ? await source() : source;
  checkSecret(name, secret);
  const { place, prefix } = credential;
  if (prefix === "Basic") {
    const pair = basicPair(name, secret);
    const token = btoa(
      Array.from(new TextEncoder().encode(pair), (b) => String.fromCharCode(b)).join(""),
    );
    return { credential, text: `Basic ${token}`, secrets: [token, pair, ...[secret].flat()] };
  }
  if (typeof secret !== "string") throw new TypeError(`${name} takes one string, not a pair`);
  // A key that was read from a file often ends in a newline.
  const key = secret.trim();
  if (place !== "query" && (!isHeaderText(key) || (place === "cookie" && key.includes(";")))) {
    throw new TypeError(`${name} must be one line of ASCII that a ${place} can hold`);
  }
  return { credential, text: prefix ? `${prefix} ${key}` : key, secrets: [key] };
}

function basicPair(name: string, secret: Secret): string {
  if (typeof secret === "string") return secret.includes(":") ? secret.trim() : `${secret.trim()}:`;
  if (secret[0].includes(":")) throw new TypeError(`the user of ${name} cannot hold a colon`);
  return secret.join(":");
}
