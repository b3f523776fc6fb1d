// Run by test_client.py, beside the package that it generates from client.yaml.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { Client } from "./p/client.js";

const DESK = '{"id":1,"owner":null,"wood":"oak"}';
const EVENTS = { "content-type": "text/event-stream" };

/** A client of a loopback server that lasts as long as the test. */
async function serve(context, respond, options = {}) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return new Client({ baseUrl: `http://127.0.0.1:${server.address().port}`, ...options });
}

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test("what was read can be changed and saved, with large integers and drift", async (t) => {
  const sent = [];
  const api = await serve(t, async (request, response) => {
    sent.push(`${request.url} ${await buffer(request)}`);
    response.end('{"id":1234567890123456789,"wood":"ash","note":null,"serial":9007199254740993}');
  });
  await assert.rejects(api.desks.save(1, { owner: null, wood: "ash" }), {
    name: "ValidationError",
  });
  const desk = await api.desks.get(1);
  await api.desks.save(desk.id, { ...desk, tag: "x" });
  assert.equal(
    sent[1],
    '/desks/1234567890123456789 {"wood":"ash","note":null,"serial":9007199254740993,"tag":"x"}',
  );
  await assert.rejects(api.desks.save(1, { ...desk, wood: "elm" }), { name: "ValidationError" });
  await assert.rejects(api.desks.get(1234567890123456789), /may have been rounded/);
  await assert.rejects(api.withOptions({ strict: true }).desks.get(1), { code: "invalid_answer" });
});

test("a compressed body is whole or an error, and is held only up to the limit", async (t) => {
  let reply;
  const api = await serve(t, (_, response) => {
    response.writeHead(200, { "content-encoding": reply[0] }).end(reply[1]);
  });
  const read = (...given) => (
    (reply = given),
    api.withOptions({ maxResponseBytes: 99 }).desks.log()
  );
  const [a, b] = [gzipSync("first "), gzipSync("second")];
  assert.equal(await read("gzip", Buffer.concat([a, b])), "first second");
  assert.equal(await read("br", brotliCompressSync("text")), "text");
  await assert.rejects(read("gzip", a.subarray(0, -4)), { code: "invalid_answer" });
  await assert.rejects(read("gzip", Buffer.concat([a, b.subarray(0, 14)])), {
    code: "invalid_answer",
  });
  await assert.rejects(read("gzip", gzipSync("x".repeat(100))), { code: "too_large" });
});

test("calls beyond the pool wait their turn, and that wait can be aborted", async (t) => {
  const held = [];
  let isHolding = true;
  const api = await serve(t, (_, response) =>
    isHolding ? held.push(response) : response.end(DESK),
  );
  const calls = Array.from({ length: 130 }, () => api.desks.get(1));
  while (held.length < 100) await pause(5);
  const late = api.withOptions({ signal: AbortSignal.timeout(50) }).desks.get(1);
  await assert.rejects(late, { name: "TimeoutError" });
  assert.equal(held.length, 100);
  isHolding = false;
  held.forEach((response) => response.end(DESK));
  assert.equal((await Promise.all(calls)).length, 130);
});

test("no outcome of a call keeps its place in the pool", async (t) => {
  const replies = {
    "/desks/1": (response) => response.writeHead(404).end("{}"),
    "/desks/2": (response) => response.end("["),
    "/desks/3": (response) => response.destroy(),
    "/events": (response) => response.end("no stream"),
  };
  const api = await serve(t, (request, response) => {
    response.setHeader("content-type", "text/html");
    replies[request.url](response);
  });
  const calls = [1, 2, 3]
    .map((id) => () => api.desks.get(id))
    .concat(() => all(api.desks.follow()));
  for (const call of calls) {
    await Promise.all(
      Array.from({ length: 101 }, () => assert.rejects(call, { name: "ApiError" })),
    );
  }
});

test("a signal aborts a call in flight, with its own reason", async (t) => {
  const control = new AbortController();
  const api = await serve(t, (_, response) => response.write("{", () => control.abort("mine")));
  const call = api.withOptions({ signal: control.signal }).desks.get(1);
  await assert.rejects(call, (reason) => reason === "mine");
});

test("events are the same however their bytes are cut", async () => {
  const text = "\ufeffid: é\r\ndata: 1\r\n\r\n:note\rretry: 5\revent: e\rdata:2\r\rdata: 3\n";
  const bytes = [...new TextEncoder().encode(text)].map((byte) => Uint8Array.of(byte));
  const fetch = async () => new Response(ReadableStream.from(bytes), { headers: EVENTS });
  const stream = new Client({ baseUrl: "http://127.0.0.1:1", fetch }).desks.follow();
  assert.deepEqual(await all(stream.events()), [
    { event: "message", id: "é", retry: undefined, data: 1 },
    { event: "e", id: "é", retry: 5, data: 2 },
  ]);
});

test("an item comes at once, and leaving or closing a stream hangs up", async (t) => {
  let closed;
  const api = await serve(t, (request, response) => {
    closed = once(response, "close");
    if (request.url === "/events") response.writeHead(200, EVENTS).write("data: 1\n\n");
    else response.write('\x1e{\n"a": 1\n}\n');
  });
  for await (const item of api.desks.sequence()) if (item.a === 1) break;
  await closed;
  const { status, data } = await api.withResponse.desks.follow();
  for await (const _ of data) setTimeout(() => data.close());
  await closed;
  assert.equal(status, 200);
});

test("a file is sent as it is read, whatever holds it", async (t) => {
  let received;
  const api = await serve(t, async (request, response) => {
    const { headers } = request;
    const form = buffer(request).then((body) => new Response(body, { headers }).formData());
    received = await form.catch(() => "cut off");
    response.end();
  });
  const large = new File([new Uint8Array(2 ** 23 + 1)], "large.png", { type: "image/png" });
  const about = () => received.getAll("pages").map(({ name, type }) => `${name} ${type}`);
  await api.desks.scan({ pages: [large] });
  assert.equal(received.get("pages").size, large.size);
  await api.desks.scan({ pages: [createReadStream(fileURLToPath(import.meta.url)), "text"] });
  assert.deepEqual(about(), [
    "client.test.js application/octet-stream",
    "pages application/octet-stream",
  ]);
  await assert.rejects(api.desks.scan({ pages: [createReadStream("missing")] }), {
    code: "ENOENT",
  });
});

test("a function is asked for each token, and no secret shows in an error", async (t) => {
  let count = 0;
  const echo = (request, response) =>
    response.writeHead(404).end(inspect([request.url, request.headers]));
  const headers = { "X-Own": "secret-header", Cookie: "a=secret-cookie" };
  const api = await serve(t, echo, { auth: { token: async () => `secret-${++count}0` }, headers });
  const inQuery = api.withOptions({ auth: { app: "secret/+key" } });
  for (const client of [api, api, inQuery]) {
    const shown = inspect([await client.desks.get(1).catch((error) => error), client], {
      depth: 9,
    });
    assert.match(shown, /redacted/);
    assert.doesNotMatch(shown, /secret/);
  }
  assert.equal(count, 2);
});

test("headers that are no plain object are refused, and not dropped", async (t) => {
  const api = await serve(t, (request, response) => response.end());
  assert.throws(() => api.withOptions({ headers: new Headers({ a: "b" }) }), /plain object/);
});

test("the caller's Accept wins, and text that UTF-8 cannot spell is refused", async (t) => {
  const api = await serve(t, (request, response) => response.end(request.headers.accept));
  assert.equal(await api.desks.log(), "text/plain");
  assert.equal(await api.withOptions({ headers: { Accept: "text/csv" } }).desks.log(), "text/csv");
  await assert.rejects(api.desks.scan({ pages: ["\ud800"] }), /lone surrogate/);
});

test("an empty address or key is an error", () => {
  for (const options of [
    { baseUrl: "" },
    { apiKey: "" },
    { auth: { token: " " } },
    { auth: { x: "k" } },
  ]) {
    assert.throws(() => new Client({ baseUrl: "http://127.0.0.1:1", ...options }), TypeError);
  }
});

test("a date to retry after is in GMT, even in the asctime form", async (t) => {
  const [day, date, month, year, time] = new Date(Date.now() + 600_000).toUTCString().split(/,? /);
  const headers = { "retry-after": `${day} ${month} ${date} ${time} ${year}` };
  process.env.TZ = "Asia/Tokyo";
  const api = await serve(t, (_, response) => response.writeHead(429, headers).end());
  await assert.rejects(api.desks.get(1), ({ retryAfterSec }) => Math.abs(retryAfterSec - 600) < 30);
});
