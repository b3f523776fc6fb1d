/** Assertions on a raw value. Each means what its JSON Schema keyword means. */

import { describe, listing, type Path, show } from "./problems.js";
import type { Run, Shape } from "./reading.js";
import {
  type Entries,
  has,
  isMultiple,
  isObject,
  isUnique,
  keysOf,
  kindOf,
  lengthOf,
  member,
  own,
} from "./values.js";

/** A pattern as JavaScript must run it, and as the schema wrote it if that differs. */
type Pattern = readonly [compiled: RegExp, written?: string];

export interface Constraints {
  readonly minimum?: number | bigint;
  readonly exclusiveMinimum?: number | bigint;
  readonly maximum?: number | bigint;
  readonly exclusiveMaximum?: number | bigint;
  readonly multipleOf?: number | bigint;
  readonly minLength?: number;
  readonly maxLength?: number | bigint;
  readonly pattern?: Pattern;
  readonly minItems?: number;
  readonly maxItems?: number | bigint;
  readonly uniqueItems?: true;
  readonly prefixItems?: readonly Shape[];
  readonly items?: Shape;
  readonly contains?: Shape;
  readonly minContains?: number;
  readonly maxContains?: number | bigint;
  readonly minProperties?: number;
  readonly maxProperties?: number | bigint;
  readonly required?: readonly string[];
  readonly dependentRequired?: { readonly [key: string]: readonly string[] };
  readonly properties?: { readonly [key: string]: Shape };
  readonly patternProperties?: readonly (readonly [Pattern, Shape])[];
  readonly additionalProperties?: Shape;
  readonly propertyNames?: Shape;
  readonly dependentSchemas?: { readonly [key: string]: Shape };
  readonly enum?: readonly unknown[];
  readonly allOf?: readonly Shape[];
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly not?: Shape;
  readonly if?: Shape;
  readonly then?: Shape;
  readonly else?: Shape;
}

export function constrained(base: Shape, constraints: Constraints): Shape {
  return {
    ...base,
    read(value, at, run) {
      const result = base.read(value, at, run);
      if (!run.lenient) check(constraints, value, at, run);
      return result;
    },
  };
}

export function check(given: Constraints, value: unknown, at: Path, run: Run): void {
  if (typeof value === "string") checkString(given, value, at, run);
  else if (kindOf(value) === "number") checkNumber(given, value as number | bigint, at, run);
  else if (Array.isArray(value)) checkItems(given, value, at, run);
  else if (isObject(value)) {
    checkKeys(given, value, at, run);
    checkEntries(given, value, at, run);
  }
  checkLogic(given, value, at, run);
}

function checkNumber(given: Constraints, value: number | bigint, at: Path, run: Run): void {
  const { minimum = -Infinity, exclusiveMinimum = -Infinity, multipleOf } = given;
  const { maximum = Infinity, exclusiveMaximum = Infinity } = given;
  if (value < minimum) run.fail(at, `must be at least ${minimum}`);
  if (value <= exclusiveMinimum) run.fail(at, `must be above ${exclusiveMinimum}`);
  if (value > maximum) run.fail(at, `must be at most ${maximum}`);
  if (value >= exclusiveMaximum) run.fail(at, `must be below ${exclusiveMaximum}`);
  if (multipleOf && !isMultiple(value, multipleOf)) {
    run.fail(at, `must be a multiple of ${multipleOf}`);
  }
}

function checkString(given: Constraints, text: string, at: Path, run: Run): void {
  const { minLength = 0, maxLength = Infinity, pattern } = given;
  const length = minLength > 0 || maxLength < text.length ? lengthOf(text) : text.length;
  if (length < minLength) run.fail(at, `length must be at least ${minLength}`);
  if (length > maxLength) run.fail(at, `length must be at most ${maxLength}`);
  if (pattern && !pattern[0].test(text)) {
    run.fail(at, `must match '${pattern[1] ?? pattern[0].source}'`);
  }
}

function checkItems(given: Constraints, items: unknown[], at: Path, run: Run): void {
  const { minItems = 0, maxItems = Infinity, prefixItems = [], contains } = given;
  if (items.length < minItems) run.fail(at, `must have ${minItems} or more items`);
  if (items.length > maxItems) run.fail(at, `must have ${maxItems} or fewer items`);
  if (given.uniqueItems && !isUnique(items)) run.fail(at, "must not repeat an item");
  for (let index = 0; index < items.length; index++) {
    const shape = prefixItems[index] ?? given.items;
    if (!shape) break;
    run.require(shape, items[index], [at, index]);
  }
  if (contains) {
    const { minContains: least = 1, maxContains: most = Infinity } = given;
    const found = items.filter((item) => run.fits(contains, item)).length;
    if (found < least) run.fail(at, `must have ${least} or more items that fit \`contains\``);
    if (found > most) run.fail(at, `must have ${most} or fewer items that fit \`contains\``);
  }
}

function checkKeys(given: Constraints, entries: Entries, at: Path, run: Run): void {
  const { minProperties = 0, maxProperties = Infinity, required = [] } = given;
  const count = minProperties > 0 || maxProperties < Infinity ? keysOf(entries).length : 0;
  if (count < minProperties) run.fail(at, `must have ${minProperties} or more keys`);
  if (count > maxProperties) run.fail(at, `must have ${maxProperties} or fewer keys`);
  for (const keys of [required, ...triggered(given.dependentRequired, entries)]) {
    for (const key of keys) if (!has(entries, key)) run.fail(at, `the key ${show(key)} is missing`);
  }
  for (const shape of triggered(given.dependentSchemas, entries)) run.require(shape, entries, at);
}

function checkEntries(given: Constraints, entries: Entries, at: Path, run: Run): void {
  const { properties, patternProperties, additionalProperties, propertyNames } = given;
  if (!(properties || patternProperties || additionalProperties || propertyNames)) return;
  for (const key of keysOf(entries)) {
    const declared = properties && own<Shape>(properties, key);
    const shapes = declared ? [declared] : [];
    for (const [[pattern], shape] of patternProperties ?? []) {
      if (pattern.test(key)) shapes.push(shape);
    }
    if (shapes.length === 0 && additionalProperties) shapes.push(additionalProperties);
    for (const shape of shapes) run.require(shape, entries[key], [at, key]);
    if (propertyNames) run.require(propertyNames, key, [at, key]);
  }
}

function checkLogic(given: Constraints, value: unknown, at: Path, run: Run): void {
  const fits = (shape: Shape) => run.fits(shape, value);
  if (given.enum && !member(value, given.enum)) {
    run.mismatch(at, `one of ${listing(given.enum)}`, value);
  }
  for (const shape of given.allOf ?? []) run.require(shape, value, at);
  if (given.anyOf && !given.anyOf.some(fits)) run.fail(at, "fits none of the alternatives");
  const count = given.oneOf?.filter(fits).length ?? 1;
  if (count !== 1) run.fail(at, `fits ${count} alternatives, but must fit exactly one`);
  if (given.not && fits(given.not)) {
    run.fail(at, `${describe(value, run.secret)} of this form is not allowed`);
  }
  const outcome = given.if && (fits(given.if) ? given.then : given.else);
  if (outcome) run.require(outcome, value, at);
}

/** What the keys that are present bring with them. */
function triggered<T>(byKey: { readonly [key: string]: T } | undefined, entries: Entries): T[] {
  if (!byKey) return [];
  return Object.entries(byKey).flatMap(([key, needed]) => (has(entries, key) ? [needed] : []));
}
