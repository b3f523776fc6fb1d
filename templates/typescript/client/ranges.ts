/** Parts of a body. A 206 must hold the one that was asked for. */

const ONE_RANGE = /^bytes=(\d*)-(\d*)$/i;
const CONTENT_RANGE = /^bytes (\d+)-(\d+)\/(\d+|\*)$/i;

/** The bytes that a Content-Range names; undefined in another unit, which is for paging. */
export function partOf(
  headers: Headers,
): { first: number; last: number; size: number } | undefined {
  const found = CONTENT_RANGE.exec(headers.get("content-range") ?? "");
  if (!found) return undefined;
  const [first, last] = [Number(found[1]), Number(found[2])];
  return { first, last, size: found[3] === "*" ? last + 1 : Number(found[3]) };
}

/** A part may stop short only at the end of the file. */
export function isOtherPart(headers: Headers, asked = "bytes=0-"): boolean {
  const [part, wanted] = [partOf(headers), ONE_RANGE.exec(asked)];
  if (!(part && wanted)) return false;
  const [, start, end] = wanted;
  const first = start ? Number(start) : Math.max(0, part.size - Number(end));
  const last = Math.min(start && end ? Number(end) : Infinity, part.size - 1);
  return part.first !== first || part.last !== last;
}
