// Reads rows of [package, type, value], and prints what each method of the codec says.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

function codecOf(codecs, type) {
  const [, name, argument] = /^([^[]+)(?:\[(.*)\])?$/.exec(type);
  return argument ? codecs[name](codecOf(codecs, argument)) : codecs[name];
}

/** Any attempt to change the input then throws. */
function frozen(_key, value) {
  return Object.freeze(value);
}

const pairs = (problems) => problems.map(({ pointer, message }) => [pointer, message]);
const answers = [];

for (const [name, type, value] of JSON.parse(readFileSync(0, "utf8"), frozen)) {
  const generated = await import(pathToFileURL(`${process.argv[2]}/${name}/index.js`));
  const codec = codecOf(generated.codecs, type);
  const parse = (options) => {
    try {
      return { value: codec.parse(value, options) };
    } catch (error) {
      if (error instanceof generated.ValidationError) return pairs(error.problems);
      throw error;
    }
  };
  answers.push({
    parse: parse(),
    "parse leniently": parse({ lenient: true }),
    is: codec.is(value),
    validate: pairs(codec.validate(value)),
    "validate leniently": pairs(codec.validate(value, { lenient: true })),
    "validate undeclared": pairs(codec.validate(value, { undeclared: true })),
  });
}
console.log(JSON.stringify(answers));
