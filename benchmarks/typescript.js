// Given the bundled codecs, reads { schema, page } and prints the microseconds a trial.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import Ajv from "ajv";
import * as z from "zod";

const ROUNDS = 60;
const PAGES_A_ROUND = 40;

const codecs = await import(pathToFileURL(process.argv[2]));
const { schema, page } = JSON.parse(readFileSync(0, "utf8"));

const ZOD = {
  string: () => z.string(),
  boolean: () => z.boolean(),
  integer: () => z.int(),
  number: () => z.number(),
  array: ({ items }) => z.array(zodOf(items)),
  object({ properties, required, additionalProperties }) {
    if (!properties) return z.record(z.string(), zodOf(additionalProperties));
    const fields = Object.entries(properties).map(([key, field]) => {
      return [key, required.includes(key) ? zodOf(field) : zodOf(field).optional()];
    });
    return z.object(Object.fromEntries(fields));
  },
};

function zodOf(node) {
  if (!node.type) return z.unknown();
  let shape = node.enum ? z.enum(node.enum.filter((v) => v !== null)) : ZOD[node.type](node);
  if ("minimum" in node) shape = shape.min(node.minimum);
  return node.nullable ? shape.nullable() : shape;
}

/** The schema with each record as a definition, which ajv makes a function of. */
function withDefinitions(root) {
  const definitions = {};
  const hoist = (_key, node) => {
    if (typeof node?.title !== "string") return node;
    const name = node.title + (node.nullable ? "OrNull" : "");
    definitions[name] = node;
    return { $ref: `#/definitions/${name}` };
  };
  return { allOf: [JSON.parse(JSON.stringify(root), hoist)], definitions };
}

function ajvOf(root, options) {
  const validate = new Ajv({ messages: false, ...options }).compile(root);
  return (data) => assert.ok(validate(data));
}

const zod = zodOf(schema);
const compiledZod = z.compile(zod, { strict: true });

// Each is timed in all its forms, and the best counts.
const entrants = [
  ["wiresmith", codecs.Page(codecs.Trial).parse],
  ["zod", (data) => compiledZod.parse(data)],
  ["zod", (data) => zod.parse(data)],
  ["ajv", ajvOf(schema)],
  ["ajv", ajvOf(withDefinitions(schema), { inlineRefs: true })],
  ["ajv", ajvOf(withDefinitions(schema), { inlineRefs: false })],
];

const best = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, parse] of entrants) {
    const start = process.hrtime.bigint();
    for (let count = 0; count < PAGES_A_ROUND; count++) parse(page);
    const microseconds = Number(process.hrtime.bigint() - start) / 1000;
    best[name] = Math.min(best[name] ?? Infinity, microseconds / PAGES_A_ROUND / page.items.length);
  }
}

page.items.at(-1).agent_info.name = 1;
for (const [, parse] of entrants) assert.throws(() => parse(page));

console.log(JSON.stringify(best));
