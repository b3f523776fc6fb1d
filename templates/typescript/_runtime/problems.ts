/** What is wrong with a value, and where. */

import { identity, kindOf } from "./values.js";

/** Linked from the leaf to the root, so that going down a level costs one pair. */
export type Path = readonly [parent: Path, key: string | number] | null;

const SHOWN_PROBLEMS = 20;
const SHOWN_CHARACTERS = 60;
const SHOWN_VALUES = 12;

export interface Problem {
  /** An RFC 6901 pointer; empty for the whole value. */
  readonly pointer: string;
  readonly message: string;
  /** The name of the rule or the expectation that is broken, if it is one. */
  readonly rule?: string;
}

/** A value does not fit its type. `problems` has every reason. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly problems: readonly Problem[];

  constructor(type: string, problems: readonly Problem[]) {
    const count = problems.length;
    const lines = [`${type} has ${count} problem${count === 1 ? "" : "s"}`];
    for (const { pointer, message } of problems.slice(0, SHOWN_PROBLEMS)) {
      lines.push(`${printable(pointer) || "(root)"}: ${message}`);
    }
    if (count > SHOWN_PROBLEMS) lines.push(`and ${count - SHOWN_PROBLEMS} more`);
    super(lines.join("\n  "));
    this.problems = problems;
  }
}

/** Whether the stack ran out. Firefox has an error of its own for that. */
export function isOverflow(error: unknown): boolean {
  return error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
}

export function pointerTo(path: Path): string {
  let text = "";
  for (; path; path = path[0]) {
    text = `/${String(path[1]).replace(/[~/]/g, (sign) => (sign === "~" ? "~0" : "~1"))}${text}`;
  }
  return text;
}

export function withoutRepeats(problems: readonly Problem[]): Problem[] {
  if (problems.length < 2) return [...problems];
  return [...new Map(problems.map((p) => [`${p.message}\n${p.pointer}`, p])).values()];
}

/** A value as JSON; a string is cut short. */
export function show(value: unknown): string {
  if (typeof value === "string" && value.length > SHOWN_CHARACTERS) {
    const start = [...value.slice(0, 2 * SHOWN_CHARACTERS)].slice(0, SHOWN_CHARACTERS).join("");
    value = start === value ? value : `${start}...`;
  }
  return printable(typeof value === "string" ? JSON.stringify(value) : identity(value));
}

export function describe(value: unknown, isSecret = false): string {
  const kind = kindOf(value);
  if (kind === "array" || kind === "object") return `an ${kind}`;
  if (kind === "string" || kind === "number") {
    return isSecret ? `a ${kind}` : `the ${kind} ${show(value)}`;
  }
  if (kind || value === undefined || typeof value === "number") return String(value);
  return typeof value === "object" ? "an object that is not plain" : `a ${typeof value}`;
}

export function listing(values: readonly unknown[], spell = show): string {
  const start = values
    .slice(0, SHOWN_VALUES)
    .map((value) => spell(value))
    .join(", ");
  return values.length > SHOWN_VALUES ? `${start}, ...` : start;
}

/** Text from outside must not forge a line of a log, or steer a terminal. */
function printable(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, unicodeEscape);
}

/** Each UTF-16 unit as JSON and JavaScript escape it. */
export function unicodeEscape(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
