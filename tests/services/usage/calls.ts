// Each documented form of call. It is type-checked, never run.

import type * as api from "./evolve_client/index.js";
import { checks } from "./evolve_client/index.js";

type Same<A, B> = 0 extends 1 & A ? never : [A, B] extends [B, A] ? unknown : never;
declare function is<Expected>(): <T>(value: T & Same<T, Expected>) => void;
declare const id: string;
declare const input: api.CreateCheckInput;
declare const listing: api.ListChecksOptions;
declare const watching: api.WatchCheckOptions;
declare const reading: api.AnalysisTranscriptOptions;
declare const saving: api.DownloadJobOptions;

const client: api.ChecksClient = checks();

is<api.Check>()(await client.create({ source: { directory: "./tasks" }, n_tasks: 2 }));
await client.create({ source: { dataset: "a@1" }, onUploadProgress: (sent, all) => sent / all });
await client.create(input satisfies api.CheckConfigInput);
is<api.Check>()(await client.get(id));
is<api.CheckList>()(client.list(listing));
is<api.Page<api.Check>>()(await client.list({ dataset: "tasks@1.0", status: ["completed"] }));
for await (const check of client.list()) is<api.Check>()(check);
is<api.CheckDefaults>()(await client.defaults());
is<api.Check>()(await client.watch(id, { onProgress: (c) => console.log(c.status) }));
await client.watch(id, { ...watching, pollIntervalMs: 500, signal: AbortSignal.timeout(9) });
is<api.TaskCheck>()(await client.task(id));
is<api.TaskCheckTranscript>()(await client.transcript(id, { ...reading, since: 0 }));
is<string | null>()(await client.artifact(id, "trace-stderr"));
is<Record<string, string> | null>()(await client.artifact(id, "agent-home"));
(await client.download(id)) satisfies Buffer;
is<string>()(await client.download(id, { to: "./results" }));
is<ReadableStream<Uint8Array>>()(await client.download(id, { stream: true }));
(await client.download(id, saving)) satisfies Buffer | string | ReadableStream<Uint8Array>;
is<api.RunFilesystem>()(client.taskFilesystem(id, id));
is<api.JobShares>()(await client.share(id, { link: true }));
is<api.JobShares>()(await client.unshare(id, { emails: ["a@example.com"] }));
is<api.JobShares>()(await client.shares(id));

// @ts-expect-error
await client.create({ n_tasks: 2 });
// @ts-expect-error
await client.list({ status: ["done"] });
// @ts-expect-error
is<string>()(await client.download(id, saving));
// @ts-expect-error
is<string | null>()(await client.artifact(id, "agent-home"));
