// Plays the calls of tests/services/wire: one line of JSON in, and its outcome out.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

function settings(options = {}) {
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [camelCase(key), value]));
}

function revive(_key, value) {
  if (value?.$file === undefined) return value;
  const { $file, name, media_type: type } = value;
  if (name) return new File([$file], name, { type });
  return type ? new Blob([$file], { type }) : Buffer.from($file);
}

async function asJson(value) {
  if (value instanceof Uint8Array) return { $bytes: Buffer.from(value).toString() };
  if (!value?.[Symbol.asyncIterator]) return value ?? null;
  const items = [];
  for await (const item of value) items.push(await asJson(item));
  return items;
}

async function play({ Client }, baseUrl, usual, call) {
  const client = new Client({ baseUrl, ...settings(usual) }).withOptions(settings(call.client));
  const [service, method] = call.call.split(".").map(camelCase);
  const given = [...(call.args ?? []), ...(call.options ? [call.options] : [])];
  if (call.with_response) {
    const { data, status, headers, content } = await client.withResponse[service][method](...given);
    return {
      data: await asJson(data),
      status,
      headers: Object.fromEntries(headers),
      content: await asJson(content),
    };
  }
  const pending = client[service][method](...given);
  return asJson(pending instanceof Promise ? await pending : pending);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, baseUrl, usual, call] = JSON.parse(line, revive);
  const generated = await import(pathToFileURL(`${process.argv[2]}/${name}/index.js`));
  const { stringifyJson } = await import(
    pathToFileURL(`${process.argv[2]}/${name}/_runtime/json.js`)
  );
  const outcome = await play(generated, baseUrl, usual, call).then(
    (result) => ({ result }),
    (error) => {
      if (error instanceof generated.ValidationError) return { refused: true };
      if (!(error instanceof generated.ApiError)) return { crashed: error.stack };
      return { raises: error.code, message: error.message, error_data: error.data ?? null };
    },
  );
  console.log(stringifyJson(outcome));
}
