/** Unions: a value's kind picks a branch, a tag narrows it, and the rest are tried. */

import { listing, type Path, show } from "./problems.js";
import { once, type Run, type Shape } from "./reading.js";
import { any } from "./shapes.js";
import { type Atom, has, isObject, type Kind, kindOf, own } from "./values.js";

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
      if (given === undefined) {
        if (candidates.length === 0) return run.fail(at, `the key ${show(tag)} is missing`);
      } else if (byTag.has(given)) {
        candidates = byTag.get(given)!;
      } else if (run.lenient && !candidates.some((shape) => run.fits(shape, value))) {
        return any.read(value, at, run);
      } else if (candidates.length === 0) {
        return run.mismatch([at, tag], `one of ${listing([...byTag.keys()])}`, given);
      }
    }
    if (candidates.length === 1) return candidates[0]!.read(value, at, run);
    return choose(isObject(value) ? ranked(candidates, value) : candidates, value, at, run);
  }

  function choose(candidates: Candidates, value: unknown, at: Path, run: Run): unknown {
    for (const lenient of run.lenient ? [false, true] : [false]) {
      for (const [index, candidate] of candidates.entries()) {
        const trial = run.attempt(candidate, value, lenient);
        if (trial.faults.length > 0) continue;
        const rivals = exclusive && !run.lenient ? candidates.slice(index + 1) : [];
        if (rivals.some((rival) => run.fits(rival, value))) {
          run.fail(at, "fits several alternatives, but must fit exactly one");
        }
        return run.adopt(trial, at);
      }
    }
    return run.adopt(run.attempt(candidates[0]!, value, run.lenient), at);
  }

  const declared = once(
    () => new Set(members.flatMap(([shape]) => [...(shape.declared?.() ?? [])])),
  );
  return { name: "union", read, declared };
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
