/** What a request takes as a file. No global is named, so that models need no DOM types. */

/** A Blob or a File, such as `await fs.openAsBlob(path)` gives. */
export interface BlobLike {
  readonly size: number;
  readonly type: string;
  readonly name?: string;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

/** The content itself, never a path. A File also gives its name and its media type. */
export type FileContent = string | Uint8Array | BlobLike | AsyncIterable<Uint8Array>;
