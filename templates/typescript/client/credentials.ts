/** Credentials go where the description says, and nowhere else. */

import { own } from "../_runtime/index.js";
import type { ClientOptions, Secret, SecretSource } from "./base.js";
import { isHeaderText } from "./checks.js";
import type { Alternatives, Connection, Credential } from "./operations.js";

/** A secret as it is sent, and every form of it that a server might repeat. */
export interface Proof {
  readonly credential: Credential;
  readonly text: string;
  readonly secrets: readonly string[];
}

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
