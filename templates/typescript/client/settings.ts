/** A client's options, checked once, and what each of its services makes of them. */

import { isObject } from "../_runtime/index.js";
import type { ClientOptions } from "./base.js";
import { isHeaderText, unknownKey } from "./checks.js";
import { checkSecret } from "./credentials.js";
import { environment } from "./node.js";
import type { Connection } from "./operations.js";
import { Pool } from "./waiting.js";

const ADDRESS = /^https?:\/\/[^/?#@\s]+(\/[^?#]*)?$/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MOST_REQUESTS = 100;
const LIMITS = { timeoutMs: 60_000, maxRetries: 3, maxResponseBytes: 2 ** 27 };
const KEYS = [
  ..."auth apiKey baseUrl headers strict signal fetch".split(" "),
  ...Object.keys(LIMITS),
];

export type Options = ClientOptions & typeof LIMITS & { headers: Record<string, string> };

/** What the methods of one service send their requests with. */
export interface Session {
  readonly connection: Connection;
  readonly options: Options;
  readonly pool: Pool;
  readonly baseUrl: string;
  /** The path that a bound service's routes hang off. */
  readonly prefix: string;
  /** Whether a result comes with its status and headers. */
  readonly withResponse: boolean;
}

export class Settings {
  readonly #connections: readonly Connection[];
  readonly #options: Options;
  readonly #pool: Pool;
  readonly #services = new Map<unknown, unknown>();
  #withResponse = false;

  /** What `options` leaves unsaid is as `base` has it, and the two share one pool. */
  constructor(connections: readonly Connection[], options: ClientOptions, base?: Settings) {
    // A bare key or address would be ignored, in favour of the environment's.
    if (typeof options !== "object") throw new TypeError("expected { apiKey, baseUrl }");
    const unknown = unknownKey(options, KEYS);
    if (unknown !== undefined) {
      throw new TypeError(`${unknown} is no option; a client has ${KEYS.join(", ")}`);
    }
    const earlier: Options = base ? base.#options : { ...LIMITS, headers: {} };
    this.#connections = connections;
    this.#pool = base ? base.#pool : new Pool(MOST_REQUESTS);
    this.#options = {
      ...earlier,
      // Another user's call must not go out with a credential of the first.
      ...((options.auth ?? options.apiKey) !== undefined && { auth: {}, apiKey: undefined }),
      ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
      headers: { ...earlier.headers, ...checkedHeaders(options.headers ?? {}) },
    };
    check(this.#options, connections);
    // With several, a program may well have no use for one that lacks its address or its key.
    if (connections.length === 1) this.#session(connections[0]!);
  }

  with(options: ClientOptions): Settings {
    return new Settings(this.#connections, options, this);
  }

  withResponse(): Settings {
    const settings = this.with({});
    settings.#withResponse = true;
    return settings;
  }

  /** Each is made when it is first used. */
  service<Service>(make: (session: Session) => Service, connection: Connection): Service {
    if (!this.#services.has(make)) this.#services.set(make, make(this.#session(connection)));
    return this.#services.get(make) as Service;
  }

  #session(connection: Connection): Session {
    const { baseUrlEnv, apiKeyEnv } = connection;
    let { apiKey } = this.#options;
    if (
      apiKeyEnv &&
      apiKey === undefined &&
      !Object.values(this.#options.auth ?? {}).some(Boolean)
    ) {
      apiKey = environment(apiKeyEnv)?.trim();
      if (!apiKey) throw new TypeError(`no API key: pass apiKey, or set ${apiKeyEnv}`);
    }
    const baseUrl = address(
      this.#options.baseUrl ?? (environment(baseUrlEnv) || connection.baseUrl),
    );
    const options = { ...this.#options, apiKey };
    const [pool, withResponse] = [this.#pool, this.#withResponse];
    return { connection, options, pool, baseUrl, prefix: "", withResponse };
  }
}

function check(options: Options, connections: readonly Connection[]): void {
  const { timeoutMs, maxRetries, maxResponseBytes, baseUrl, apiKey, auth = {} } = options;
  if (!(timeoutMs > 0)) throw new TypeError("timeoutMs must be above 0");
  if (!(maxRetries >= 0)) throw new TypeError("maxRetries must be 0 or more");
  if (!(maxResponseBytes > 0)) throw new TypeError("maxResponseBytes must be above 0");
  if (baseUrl !== undefined) address(baseUrl);
  const schemes = new Set(connections.flatMap(({ credentials }) => Object.keys(credentials)));
  if (Object.keys(auth).some((name) => !schemes.has(name))) {
    // The name is not shown, since a secret may have been put in its place.
    throw new TypeError(`auth names an unknown scheme; the API has ${[...schemes].join(", ")}`);
  }
  for (const [name, source] of [["apiKey", apiKey] as const, ...Object.entries(auth)]) {
    if (source !== undefined && typeof source !== "function") checkSecret(name, source);
  }
}

function checkedHeaders(headers: Record<string, string>): Record<string, string> {
  if (!isObject(headers)) throw new TypeError("headers must be a plain object");
  const entries = Object.entries(headers).map(([name, value]) => {
    if (!HEADER_NAME.test(name)) throw new TypeError("a header's name must be one word of ASCII");
    if (!isHeaderText(value)) throw new TypeError(`the ${name} header must be one line of ASCII`);
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

function address(given: string | undefined): string {
  const url = String(given).trim().replace(/\/+$/, "");
  try {
    if (ADDRESS.test(url) && new URL(url)) return url;
  } catch {
    // The message below says it, without showing the address.
  }
  const form = "https://host/path, with no user, query or fragment";
  throw new TypeError(`the client needs a baseUrl like ${form}`);
}
