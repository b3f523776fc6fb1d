/** Arguments are validated before anything is sent. */

import { pointerTo, requestData, type Shape, ValidationError } from "../_runtime/index.js";

export function refuse(key: string, message: string): never {
  throw new ValidationError("The request", [{ pointer: pointerTo([null, key]), message }]);
}

/** The data to send for a parameter. Its problems are placed under its key. */
export function checked(key: string, value: unknown, shape: Shape): unknown {
  try {
    return requestData(shape, value);
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    const prefix = pointerTo([null, key]);
    const moved = error.problems.map((p) => ({ ...p, pointer: prefix + p.pointer }));
    throw new ValidationError("The request", moved);
  }
}

/** The compiler finds a misspelt key only in a literal. */
export function unknownKey(given: object, known: readonly string[]): string | undefined {
  return Object.entries(given).find(([k, value]) => value !== undefined && !known.includes(k))?.[0];
}

export function checkEncodable(key: string, text: string): void {
  if (/\p{Cs}/u.test(text)) refuse(key, "holds a lone surrogate, which UTF-8 cannot spell");
}

export function isHeaderText(text: unknown): text is string {
  return typeof text === "string" && /^[\t -~]*$/.test(text) && text === text.trim();
}

export function isJsonMedia(media: string): boolean {
  return /[/+]json$/.test(essence(media));
}

/** A media type without its parameters. */
export function essence(media: string): string {
  return media.split(";")[0]!.trim().toLowerCase();
}
