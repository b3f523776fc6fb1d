/** The public face of a type. */

import { isOverflow, type Problem, ValidationError, withoutRepeats } from "./problems.js";
import { type Mode, Run, type Shape } from "./reading.js";

export interface ParseOptions {
  /**
   * For reading a newer or older server: unknown vocabulary values and union tags pass, a
   * missing key whose type admits null reads as null, and constraints and rules are skipped.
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
  /** Whether the data is a T as it stands: valid, and with no default to fill in. */
  readonly is: (data: unknown) => data is T;
  /** Every problem, with broken expectations and, if asked, undeclared keys. */
  readonly validate: (data: unknown, options?: ValidateOptions) => Problem[];
  /** For the codecs of generic types. */
  readonly _shape: Shape;
}

export function codec<T>(shape: Shape): Codec<T> {
  return {
    parse(data, { lenient = false } = {}) {
      const { result, faults } = read(shape, data, { fast: true, lenient });
      if (faults.length > 0) throw new ValidationError(shape.name, withoutRepeats(faults));
      return result as T;
    },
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

function read(shape: Shape, data: unknown, mode: Mode) {
  const run = new Run(mode);
  try {
    return { result: shape.read(data, null, run), faults: run.faults, findings: run.findings };
  } catch (error) {
    if (!isOverflow(error)) throw error;
    return { faults: [{ pointer: "", message: "is nested too deeply" }], findings: [] };
  }
}
