// Run by test_runtime.py, beside the package that it generates.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { codecs, ValidationError } from "./p/index.js";

const rex = { name: "Rex", owner: null, tricks: [] };

/** The pointers of a value's problems, on which all three methods must agree. */
function pointers(codec, value) {
  const problems = codec.validate(value);
  assert.equal(codec.is(value), problems.length === 0);
  if (problems.length > 0) assert.throws(() => codec.parse(value), { problems });
  else assert.equal(codec.parse(value), value);
  return problems.map((problem) => problem.pointer);
}

test("only the way to a filled key is copied", () => {
  const home = { pets: [rex, { name: "Tom", owner: null, extra: 1 }], address: {} };
  const parsed = codecs.Home.parse(home);
  assert.deepEqual(parsed.pets[1], { name: "Tom", owner: null, extra: 1, tricks: [] });
  assert.equal("tricks" in home.pets[1], false);
  assert.equal(parsed.pets[0], rex);
  assert.equal(parsed.address, home.address);
});

test("a value that lacks a default is valid, but not yet of the type", () => {
  assert.deepEqual(codecs.Pet.validate({ name: "Tom", owner: null }), []);
  assert.equal(codecs.Pet.is({ name: "Tom", owner: null }), false);
});

test("no two results share a default", () => {
  const parse = () => codecs.Pet.parse({ name: "Tom", owner: null });
  parse().tricks.push("sit");
  assert.deepEqual(parse(), { name: "Tom", owner: null, tricks: [] });
});

test("undefined under a record's key is absence, and elsewhere a problem", () => {
  assert.deepEqual(pointers(codecs.Pet, { ...rex, age: undefined }), []);
  assert.deepEqual(pointers(codecs.Pet, { ...rex, owner: undefined }), [""]);
  assert.deepEqual(pointers(codecs.Sealed, { a: 1, b: undefined, c: undefined }), []);
  assert.deepEqual(pointers(codecs.Sealed, { a: 1, b: undefined, c: 1 }), ["/c"]);
  assert.deepEqual(pointers(codecs.Pet, { ...rex, tricks: new Array(1) }), ["/tricks/0"]);
});

test("what JSON cannot hold is a problem", () => {
  class Dog {
    name = "Rex";
    owner = null;
    tricks = [];
  }
  const odd = [undefined, NaN, Infinity, Symbol(), () => {}, new Date(), new Map(), new Dog()];
  for (const value of [...odd, Object.create(rex)]) {
    assert.deepEqual(pointers(codecs.Pet, value), [""]);
    assert.deepEqual(pointers(codecs.Home, { pets: [], address: { a: [value] } }), [
      "/address/a/0",
    ]);
  }
  assert.deepEqual(pointers(codecs.Pet, Object.assign([], rex)), [""]);
  assert.deepEqual(pointers(codecs.Pet, { ...rex, age: NaN }), ["/age"]);
});

test("an object is plain without a prototype, or with that of another realm", () => {
  assert.deepEqual(pointers(codecs.Pet, Object.assign(Object.create(null), rex)), []);
  assert.deepEqual(pointers(codecs.Pet, runInNewContext(`(${JSON.stringify(rex)})`)), []);
});

test("what every object inherits is no key, and __proto__ is one like any other", () => {
  const filled = codecs.Inherits.parse({ constructor: "x" });
  assert.equal(JSON.stringify(filled), '{"constructor":"x","__proto__":{"__proto__":true}}');
  assert.equal(Object.getPrototypeOf(filled), Object.prototype);
  assert.deepEqual(pointers(codecs.Inherits, JSON.parse('{"__proto__": {}}')), []);
  assert.deepEqual(pointers(codecs.Inherits, JSON.parse('{"__proto__": 1}')), ["/__proto__"]);
  const copied = codecs.Pet.parse(
    JSON.parse('{"name": "", "owner": null, "__proto__": {"age": ""}}'),
  );
  assert.equal(copied.age, undefined);
});

test("a cycle or a very deep value is one problem", () => {
  const cycle = [];
  cycle.push(cycle, cycle);
  const deep = JSON.parse("[".repeat(100_000) + "]".repeat(100_000));
  assert.deepEqual(pointers(codecs.Nest, cycle), [""]);
  assert.deepEqual(pointers(codecs.Nest, deep), [""]);
  assert.deepEqual(pointers(codecs.Home, { pets: [], address: { deep } }), [""]);
});

test("nested unions take no exponential time", () => {
  const nested = (leaf) =>
    Array.from({ length: 200 }).reduce((next) => ({ next, left: "", right: 1 }), leaf);
  assert.deepEqual(pointers(codecs.Either, nested({ left: 1 })), []);
  assert.equal(codecs.Either.is(nested({})), false);
});

test("an error lists its problems, and text in them cannot forge a line", () => {
  assert.throws(
    () => codecs.Sealed.parse({ a: "1\u2028", "x\n/y": 1 }),
    (error) => {
      assert.ok(error instanceof ValidationError);
      assert.deepEqual(String(error).split("\n"), [
        "ValidationError: Sealed has 2 problems",
        '  /a: expected an integer, got the string "1\\u2028"',
        "  /x\\u000a~1y: is not a key of Sealed",
      ]);
      return true;
    },
  );
});

test("lenient reading writes back what came, and what was then changed", () => {
  const pet = codecs.Pet.parse({ age: null }, { lenient: true });
  assert.equal(pet.owner, null);
  assert.throws(() => pet.name, /the key "name" is missing/);
  assert.equal(JSON.stringify({ ...pet }), '{"age":null}');
  pet.tricks.push("sit");
  pet.owner = null;
  assert.deepEqual(JSON.parse(JSON.stringify(pet)), { age: null, owner: null, tricks: ["sit"] });
  assert.throws(() => codecs.Pet.parse({ name: null }, { lenient: true }), ValidationError);
});

test("an integer beyond 2^53 survives where its type can hold it", () => {
  const text =
    '{"id":1234567890123456789,"other":[-9007199254740993],"text":"12345678901234567890"}';
  const counts = codecs.Counts.fromJson(text);
  assert.equal(counts.id, 1234567890123456789n);
  assert.equal(codecs.Counts.toJson(counts), text);
  assert.equal(codecs.Counts.fromJson('{"id":9007199254740993.0}').id, 9007199254740993n);
  assert.equal(codecs.Counts.fromJson('{"id":9007199254740991}').id, 9007199254740991);
  assert.equal(codecs.Counts.fromJson('{"real":100000000000000000000}').real, 1e20);
  assert.equal(codecs.Counts.fromJson('{"real":1e-400}').real, 0);
  assert.deepEqual(pointers(codecs.Counts, { id: 2n ** 63n - 1n }), []);
  assert.deepEqual(pointers(codecs.Counts, { id: 2n ** 63n }), ["/id"]);
  const lenient = codecs.Counts.fromJson('{"plain":1234567890123456789}', { lenient: true });
  assert.equal(lenient.plain, 1234567890123456789n);
});

test("no number is changed in silence", () => {
  const refusals = {
    '{"plain":1234567890123456789}': /plain: is beyond 2\^53/,
    '{"real":1234567890123456789}': /real: is beyond 2\^53/,
    '{"id":1e23}': /id: is beyond 2\^53/,
    '{"plain":1e-400}': /plain: expected an integer, got the number 1e-400/,
    '{"id":1.0000000000000000001}': /id: expected an integer, got the number 1.0000000000000000001/,
    '{"real":1e999}': /real: expected a number/,
    "{": /is not JSON/,
  };
  for (const [text, message] of Object.entries(refusals)) {
    assert.throws(() => codecs.Counts.fromJson(text), message);
  }
  assert.deepEqual(pointers(codecs.Counts, JSON.parse('{"id":1234567890123456789}')), ["/id"]);
  assert.throws(() => codecs.Counts.toJson({ real: NaN }), ValidationError);
  assert.throws(() => codecs.Counts.toJson({ other: new Map([[1, 2]]) }), ValidationError);
});

test("a rule says its own message, and no message shows a secret", () => {
  assert.deepEqual(codecs.Login.validate({ pin: 1, tries: 9 }), [
    { pointer: "", message: "Ask for a new pin.", rule: "few" },
  ]);
  assert.deepEqual(codecs.Login.validate({ pin: "hunter2", tries: 1 }), [
    { pointer: "/pin", message: "expected an integer, got a string" },
  ]);
});

test("an open vocabulary takes any string", () => {
  assert.deepEqual(pointers(codecs.Breed, "new"), []);
  assert.deepEqual(pointers(codecs.Breed, 1), [""]);
});
