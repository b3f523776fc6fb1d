/** The results of the Checks methods that the server does not send as they are. */

import * as codecs from "../codecs.js";
import * as models from "../models.js";
import { ApiError } from "./base.js";

export function task(answer: models.StoredTaskCheck, _id: string): models.TaskCheck {
  return answer.task_check;
}

export function artifact(
  answer: models.StoredArtifact,
  _id: string,
  stream: string,
): string | Record<string, string> | null {
  return (stream === "agent-home" ? answer.files : answer.log) ?? null;
}

export function transcript(
  feed: models.TraceFeed,
  id: string,
  since = 0,
): models.TaskCheckTranscript {
  const { session } = feed;
  // Trials and analyses are served by the same route.
  if (session["kind"] !== "check") {
    throw new ApiError(200, "check_not_found", `${id} is no task check`);
  }
  const data = {
    id: session["id"] ?? null,
    check_id: session["checkId"] ?? null,
    dataset: session["datasetRef"] ?? null,
    task_name: session["tag"] ?? null,
    model_name: session["model"] ?? null,
    sandbox_provider: session["provider"] ?? null,
    sandbox_id: session["sandboxId"] ?? null,
    is_ended: session["isEnded"] === true,
    total: feed.total,
    events: feed.events.map((raw, index) => event(since + index, raw)),
    gateway_calls: (feed.gatewayCalls ?? []).map((call, index) =>
      "seq" in call ? call : event(models.GATEWAY_TRACE_SEQ_BASE + index, call),
    ),
    ...(feed.storedAt && { stored_at: feed.storedAt }),
  };
  return codecs.TaskCheckTranscript.parse(data, { lenient: true });
}

function event(seq: number, data: Record<string, unknown>): unknown {
  const update = data["update"] as { sessionUpdate?: unknown } | null | undefined;
  const kind = update && typeof update === "object" ? update.sessionUpdate : data["type"];
  return { seq, type: typeof kind === "string" ? kind : "unknown", data };
}
