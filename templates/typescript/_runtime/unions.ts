/** Unions: a value's kind picks a branch, a tag narrows it, and the rest are tried. */

import { listing, type Path, show } from "./problems.js";
import { once, type Run, type Shape } from "./reading.js";
import { any } from "./shapes.js";
import { type Atom, has, identity, isObject, type Kind, kindOf, own } from "./values.js";

type Candidates = readonly Shape[];

/** A candidate for values of these kinds, and for objects with these tags. */
type Member = readonly [shape: Shape, kinds: readonly Kind[], tags?: readonly Atom[]];

export interface Plan {
  readonly members: readonly Member[];
  readonly tag?: string;
  readonly exclusive?: boolean;
}

export function union({ members, tag, exclusive = false }: Plan): Shape {
  const branches: { [kind in Kind]?: Shape[] } = tag === undefined ? {} : { object: [] };
  const byTag = new Map<unknown, Shape[]>();
  for (const [shape, kinds, tags = []] of members) {
    for (const kind of kinds) (branches[kind] ??= []).push(shape);
    for (const value of tags) byTag.set(value, [...(byTag.get(value) ?? []), shape]);
  }

  function read(value: unknown, at: Path, run: Run): unknown {
    const kind = kindOf(value);
    let candidates: Candidates | undefined = kind && branches[kind];
    if (!candidates) {
      const expected = Object.keys(branches).map(withArticle).join(" or ");
      return run.mismatch(at, expected || "nothing here", value);
    }
    if (tag !== undefined && isObject(value)) {
      const given = own(value, tag);
      const known = byTag.get(given);
      if (known) {
        candidates = known;
      } else if (
        isUnknown(candidates, given, value, run) &&
        run.tolerates(`word ${tag} ${identity(given)}`)
      ) {
        return any.read(value, at, run);
      } else if (candidates.length === 0) {
        if (given === undefined) return run.fail(at, `the key ${show(tag)} is missing`);
        return run.mismatch([at, tag], `one of ${listing([...byTag.keys()])}`, given);
      }
    }
    if (candidates.length === 1) return candidates[0]!.read(value, at, run);
    return choose(isObject(value) ? ranked(candidates, value) : candidates, value, at, run);
  }

  function choose(candidates: Candidates, value: unknown, at: Path, run: Run): unknown {
    const index = candidates.findIndex((shape) => run.fits(shape, value));
    const rivals = exclusive && index >= 0 && !run.lenient ? candidates.slice(index + 1) : [];
    if (rivals.some((rival) => run.fits(rival, value))) {
      run.fail(at, "fits several alternatives, but must fit exactly one");
    }
    const chosen = candidates[index] ?? (run.lenient ? closest(candidates, value, run) : undefined);
    return run.adopt(run.attempt(chosen ?? candidates[0]!, value, run.lenient), at);
  }

  const declared = once(
    () => new Set(members.flatMap(([shape]) => [...(shape.declared?.() ?? [])])),
  );
  return { name: "union", read, declared };
}

/** Whether an object whose tag names no member belongs to none of those that need no tag. */
function isUnknown(untagged: Candidates, tag: unknown, value: unknown, run: Run): boolean {
  if (tag === undefined) return untagged.length === 0;
  return !untagged.some((shape) => run.fits(shape, value));
}

/** The first that fits leniently. Where keys do not decide, it is the one that lacks fewest. */
function closest(candidates: Candidates, value: unknown, run: Run): Shape | undefined {
  const fitting = candidates.filter((shape) => run.attempt(shape, value, true).faults.length === 0);
  if (!isObject(value)) return fitting[0];
  const lacking = (shape: Shape) => shape.lacking?.(value) ?? 0;
  return ranked(
    fitting.sort((a, b) => lacking(a) - lacking(b)),
    value,
  )[0];
}

/** First those that declare more of the value's keys. */
function ranked(candidates: Candidates, value: object): Candidates {
  const scored = candidates.map((shape) => {
    let score = 0;
    for (const key of shape.declared?.() ?? []) if (has(value, key)) score++;
    return { shape, score };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ shape }) => shape);
}

function withArticle(kind: string): string {
  if (kind === "null") return kind;
  return `${kind === "array" || kind === "object" ? "an" : "a"} ${kind}`;
}
