constants:
  GATEWAY_TRACE_SEQ_BASE:
    doc: Where `seq` starts for the gateway's lines, which close a settled trial's trace.
    value: 1000000000

types:
  TraceEvent:
    doc: One line of the record of a run.
    fields:
      seq: Count
      type: string
      data: map[any]
    expects:
      gateway_line_is_a_usage_event: gateway_usage_of(self) is None or type == "usage"
      only_the_gateway_meters: type != "usage" or _meters_if_gateway(data.get("update"))
      high_seq_is_the_gateways: seq < GATEWAY_TRACE_SEQ_BASE or gateway_usage_of(self) is not None

  GatewayUsage:
    doc: The meter's record of one model call, as `gateway_usage_of` finds it.
    fields:
      sessionUpdate?: {type: 'Literal["usage"]', python: session_update}
      scope: Literal["call"]
      source: Literal["gateway"]
      callId: {type: string, python: call_id}
      status: string | null
      startedAt: {type: Timestamp | null, python: started_at}
      endedAt: {type: Timestamp | null, python: ended_at}
      receivedAt: {type: Timestamp, python: received_at}
      usage: GatewayCallUsage

  GatewayCallUsage:
    doc: The tokens and the price of one model call.
    fields:
      promptTokens: {type: Count, python: prompt_tokens}
      completionTokens: {type: Count, python: completion_tokens}
      cachedTokens: {type: Count, python: cached_tokens}
      costUsd: {type: Usd, python: cost_usd}
      extra: GatewayExtraUsage

  GatewayExtraUsage:
    doc: The token counts that only some models have.
    fields:
      cache_write_tokens: Count
      reasoning_tokens?: Count

  JobGrepGroup:
    doc: The matches of a search within one trial's trace.
    fields:
      trial_id: string
      task_name: string | null
      match_count:
        type: Count
        doc: Counts them all.
      events:
        type: list[TraceEvent]
        doc: The earliest matches, five at most.
    expects:
      something_matched: match_count >= 1
      shows_the_first_five: len(events) == min(match_count, 5)
      events_are_in_order: >-
        ascending(event.seq for event in events) and distinct(event.seq for event in events)

functions:
  gateway_usage_of:
    doc: The gateway's reading in an event, shaped as GatewayUsage; null in any other event.
    params: {event: TraceEvent}
    returns: map[any] | null
    body: _gateway_update(event.data.get("update"))
  _gateway_update:
    params: {update: any}
    returns: map[any] | null
    body: >-
      update
      if kind(update) == "object"
      and (update.get("sessionUpdate") is None or update.get("sessionUpdate") == "usage")
      and update.get("source") == "gateway"
      and kind(update.get("usage")) == "object"
      else None
  _meters_if_gateway:
    doc: Whether an update has figures if it is the gateway's, and otherwise has none.
    params: {update: any}
    returns: boolean
    body: >-
      kind(update) != "object"
      or (update.get("source") == "gateway") == (kind(update.get("usage")) == "object")
