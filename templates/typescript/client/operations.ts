/** What the generated client hands to the runtime: its API and each call, as data. */

import type { Shape } from "../_runtime/index.js";

/** Sets of credentials, by name. Any one set will do. */
export type Alternatives = readonly (readonly string[])[];

/** Where a secret goes. `prefix` is the word before it in an Authorization header. */
export interface Credential {
  readonly place: "header" | "query" | "cookie";
  readonly key: string;
  readonly prefix?: string;
}

/** For each part of an error, the dotted paths in a body that may hold it. */
export type ErrorPaths = Readonly<Record<string, readonly string[]>>;

/** How a service's server is found, and what it usually asks for. */
export interface Connection {
  readonly baseUrl?: string;
  readonly baseUrlEnv?: string;
  readonly apiKeyEnv?: string;
  readonly credentials: Readonly<Record<string, Credential>>;
  readonly security: Alternatives;
  readonly errors?: ErrorPaths;
}

export interface Style {
  readonly name: "simple" | "label" | "matrix" | "form" | "deep" | "cookie" | Delimited;
  readonly explode?: boolean;
  readonly allowReserved?: boolean;
}

export type Delimited = "space" | "pipe" | "tab";

export interface Parameter {
  readonly in: "path" | "query" | "querystring" | "header" | "cookie";
  readonly key: string;
  readonly value: unknown;
  /** Only what a server gave, such as a cursor, has none. */
  readonly shape?: Shape;
  /** One in a path always is. */
  readonly required?: boolean;
  /** If it is not the usual one of its place. */
  readonly style?: Style;
  /** If set, the value is written as this media type. */
  readonly media?: string;
  /** The values that would make this the path of another method. */
  readonly rivals?: readonly string[];
  /** No error may show its value. */
  readonly isSecret?: boolean;
}

/** A field of a form or of a multipart body that is not written the usual way. */
export interface Part {
  readonly key: string;
  readonly media?: string;
  readonly style?: Style;
  readonly isFile?: boolean;
}

export interface Body {
  readonly format: "json" | "form" | "multipart" | "lines" | "json_seq" | "text" | "binary";
  readonly media: string;
  /** A file whose own media type is among these, or in their ranges, is sent as that. */
  readonly otherMedia?: readonly string[];
  readonly value: unknown;
  readonly shape?: Shape;
  readonly optional?: boolean;
  readonly parts?: readonly Part[];
  /** For each field of a form that is no part. */
  readonly style?: Style;
  /** No error may show the text under these keys, at any depth. */
  readonly secretKeys?: readonly string[];
}

/** A status is a code, a range such as 2XX, or `default`. A shape stands for JSON. */
export type Reading = readonly [
  status: string,
  media: string,
  as: Shape | "text" | "bytes" | "nothing",
  /** It applies only if the request's Accept header names the media type. */
  when?: "if asked",
];

export interface Operation {
  readonly verb: string;
  /** `{key*}` is a placeholder that keeps its slashes. */
  readonly path: string;
  readonly parameters?: readonly Parameter[];
  /** The caller's last argument, and the keys that it may have. */
  readonly options?: readonly [given: object, ...keys: string[]];
  readonly body?: Body;
  /** If it is not the connection's. */
  readonly security?: Alternatives;
  readonly accept?: string;
  /** Any 2xx is a success, and so is each other code that is listed. */
  readonly results: readonly Reading[];
  readonly errors?: readonly Reading[];
}

/** They change nothing on the server, so a request can be repeated. */
export const SAFE_VERBS = ["GET", "HEAD", "QUERY"];
