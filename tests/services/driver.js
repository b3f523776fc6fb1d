// Makes the calls that drivers.py asks for: one line of JSON in, and one out.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

const realTimeout = globalThis.setTimeout;
let waits, progress, hurry;

// The client's waits, unlike its time limits and Node's own timers, end in `wake`.
globalThis.setTimeout = (act, ms, ...rest) => {
  const isSkipped = hurry && act.name === "wake";
  if (isSkipped) waits.push(ms);
  return realTimeout(act, isSkipped ? 0 : ms, ...rest);
};

async function call(request) {
  const generated = await import(pathToFileURL(`${process.argv[2]}/${request.package}/index.js`));
  let client = generated[request.factory](request.settings);
  if (!request.method) return inspect(client, { depth: null, showHidden: true });
  const [binder, ...ids] = request.bound;
  if (binder) client = client[binder](...ids);
  const { timeoutMs, ...options } = request.options;
  if (timeoutMs) options.signal = AbortSignal.timeout(timeoutMs);
  for (const name of ["onProgress", "onUploadProgress"]) {
    if (name in options) options[name] = (...values) => progress.push(values);
  }
  const given = request.arguments.map((each) => (each?.hex ? Buffer.from(each.hex, "hex") : each));
  if (Object.keys(options).length) given.push(options);
  const pending = client[request.method](...given);
  if (!request.iterate) return pending;
  const items = [];
  for await (const item of pending) items.push(item);
  return items;
}

async function outcome(request) {
  try {
    let result = await call(request);
    if (result instanceof ReadableStream) {
      result = Buffer.from(await new Response(result).arrayBuffer());
    }
    return Buffer.isBuffer(result) ? { hex: result.toString("hex") } : { result };
  } catch (error) {
    const parts = {
      kind: error.name === "TypeError" ? "usage" : error.name,
      shown: inspect(error, { depth: null }),
      status: error.status,
      code: error.code,
      message: error.message,
      param: error.param ?? null,
      details: error.details ?? null,
      retry_after_sec: error.retryAfterSec ?? null,
      request_id: error.requestId ?? null,
      body: error.body ?? null,
      pointers: error.problems?.map((problem) => problem.pointer),
    };
    return { error: parts };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  [waits, progress, hurry] = [[], [], request.hurry];
  delete process.env.EVOLVE_API_KEY;
  Object.assign(process.env, request.env);
  console.log(JSON.stringify({ ...(await outcome(request)), waits, progress }));
}
