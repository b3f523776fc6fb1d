/** The public face of a type. */

import { remember } from "./drift.js";
import { parseJson, type Rounded, stringifyJson } from "./json.js";
import { isOverflow, type Problem, ValidationError, withoutRepeats } from "./problems.js";
import { type Mode, Run, type Shape } from "./reading.js";

export interface ParseOptions {
  /**
   * For reading a newer or older server: unknown vocabulary values and union tags pass, as do
   * missing keys and a null under an optional key. Constraints and rules are skipped.
   */
  readonly lenient?: boolean | undefined;
}

export interface ValidateOptions extends ParseOptions {
  /** Also report the keys that the schema does not declare. */
  readonly undeclared?: boolean | undefined;
}

export interface Codec<T> {
  /** The data itself, or a copy of the parts where a key is filled in. Throws ValidationError. */
  readonly parse: (data: unknown, options?: ParseOptions) => T;
  /** Like `parse(JSON.parse(text))`, but no integer is rounded. */
  readonly fromJson: (text: string, options?: ParseOptions) => T;
  /** Like `JSON.stringify`, but it writes a bigint and refuses NaN. */
  readonly toJson: (value: T) => string;
  /** Whether the data is a T as it stands: valid, and with no default to fill in. */
  readonly is: (data: unknown) => data is T;
  /** Every problem, with broken expectations and, if asked, undeclared keys. */
  readonly validate: (data: unknown, options?: ValidateOptions) => Problem[];
  /** For the codecs of generic types. */
  readonly _shape: Shape;
}

export function codec<T>(shape: Shape): Codec<T> {
  return {
    parse: (data, { lenient = false } = {}) => parse(shape, data, { fast: true, lenient }) as T,
    fromJson: (text, { lenient = false } = {}) => fromJson(shape, text, lenient) as T,
    toJson: stringifyJson,
    is(data): data is T {
      const { result, faults } = read(shape, data, { fast: true });
      return faults.length === 0 && result === data;
    },
    validate(data, { lenient = false, undeclared = false } = {}) {
      const { faults, findings } = read(shape, data, { lenient, undeclared, expects: !lenient });
      return withoutRepeats(faults.concat(findings));
    },
    _shape: shape,
  };
}

/** Valid data to send: without its read-only keys, at any depth. */
export function requestData(shape: Shape, value: unknown): unknown {
  return parse(shape, value, { request: true });
}

export function fromJson(shape: Shape, text: string, lenient: boolean): unknown {
  const rounded: Rounded[] = [];
  let parsed: { data: unknown };
  try {
    parsed = parseJson(text, rounded);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The engine's message quotes the text, which may hold a secret.
    throw new ValidationError(shape.name, [{ pointer: "", message: "is not JSON" }]);
  }
  if (rounded.length > 0) refuseFractions(shape, parsed, rounded);
  return parse(shape, parsed.data, { fast: true, lenient });
}

/** Puts a plain fraction in the place of each, to see where only an integer will do. */
function refuseFractions(shape: Shape, parsed: { data: unknown }, rounded: Rounded[]): void {
  for (const { holder, key } of rounded) holder[key] = 0.5;
  const { faults } = read(shape, parsed.data, { fast: true, lenient: true });
  const refused = new Set(faults.map(({ pointer }) => pointer));
  const problems: Problem[] = [];
  for (const { holder, key, pointer, text } of rounded) {
    holder[key] = Number(text);
    const message = `expected an integer, got the number ${text.slice(0, 60)}`;
    if (refused.has(pointer)) problems.push({ pointer, message });
  }
  if (problems.length > 0) throw new ValidationError(shape.name, problems);
}

function parse(shape: Shape, data: unknown, mode: Mode): unknown {
  const { result, faults, drift } = read(shape, data, mode);
  if (faults.length > 0) throw new ValidationError(shape.name, withoutRepeats(faults));
  drift?.forEach(remember);
  return result;
}

type Outcome = Pick<Run, "result" | "faults" | "findings" | "drift">;

function read(shape: Shape, data: unknown, mode: Mode): Outcome {
  const run = new Run(mode);
  try {
    run.result = shape.read(data, null, run);
    return run;
  } catch (error) {
    if (!isOverflow(error)) throw error;
    const faults = [{ pointer: "", message: "is nested too deeply" }];
    return { result: undefined, faults, findings: [], drift: undefined };
  }
}
