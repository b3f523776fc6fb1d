/**
 * The little of Node.js that files and compression need. It is loaded only when it is used,
 * so the package bundles for a browser and compiles without @types/node.
 */

export interface Status {
  size: number;
  mode: number;
  isFile(): boolean;
  isDirectory(): boolean;
}

interface Entry {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
}

type Chunks = AsyncIterable<Uint8Array>;

interface Modules {
  crypto: {
    createHash(name: string): { update(data: Uint8Array): void; digest(as: "hex"): string };
  };
  fs: { createReadStream(path: string, options: object): Chunks };
  "fs/promises": {
    mkdir(path: string, options: { recursive: true }): Promise<unknown>;
    mkdtemp(prefix: string): Promise<string>;
    readdir(path: string, options: { withFileTypes: true }): Promise<Entry[]>;
    rename(from: string, to: string): Promise<void>;
    rm(path: string, options: { force: true; recursive?: true }): Promise<void>;
    stat(path: string): Promise<Status>;
    writeFile(path: string, data: Chunks, options?: { flag: string }): Promise<void>;
  };
  os: { tmpdir(): string };
  path: {
    basename(path: string): string;
    join(...parts: string[]): string;
    resolve(path: string): string;
  };
  "stream/promises": {
    pipeline(from: Chunks, to: unknown): Promise<void>;
    pipeline(from: Chunks, through: unknown, to: (all: Chunks) => Promise<void>): Promise<void>;
  };
  zlib: {
    createBrotliDecompress(): Chunks;
    createGzip(options: { chunkSize: number }): unknown;
    createUnzip(): Chunks;
    createZstdDecompress?(): Chunks;
  };
}

interface Globals {
  process?: { env?: Record<string, string | undefined>; versions?: { node?: string } };
}

export function isNode(): boolean {
  return (globalThis as Globals).process?.versions?.node !== undefined;
}

export function environment(name: string | undefined): string | undefined {
  return name && (globalThis as Globals).process?.env?.[name];
}

export function load<Name extends keyof Modules>(name: Name): Promise<Modules[Name]> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);
}

export function randomHex(): string {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
