vocabularies:
  SpendSource:
    doc: How far a cost can be trusted.
    values:
      - {value: measured, doc: Final.}
      - {value: measured_provisional, doc: May still change.}
      - {value: assumed_cap, doc: "Never measured, and shown as 0."}

types:
  TokenSpend:
    doc: Tokens and what they cost. Each is null if unknown.
    fields:
      n_input_tokens:
        type: Count | null
        doc: Cached tokens are among them.
      n_cache_tokens: Count | null
      n_output_tokens: Count | null
      cost_usd: Usd | null
    expects:
      input_includes_cache: _at_most(n_cache_tokens, n_input_tokens)

  AgentResult:
    doc: What the agent of a trial or a step used.
    extends: TokenSpend
    fields:
      rollout_details:
        type: list[map[any]] | null
        doc: Reserved.
      metadata:
        type: map[any] | null
        doc: Says which bundle ran, how the network was set up, and who chose that.
    expects:
      no_rollout_details_yet: rollout_details is None

  JudgeResult:
    doc: What a trial's judge used, apart from its agent.
    extends: TokenSpend

  UsageReading:
    doc: The meter's figures for a trial, an analysis or a managed session.
    fields:
      provisional:
        type: boolean
        doc: Whether the figures may yet rise.
      spent_usd: Usd | null
      input_tokens:
        type: Count | null
        doc: Those read from the cache and those written to it are among them.
      cached_input_tokens: Count | null
      cache_write_tokens:
        type: Count | null
        doc: Zero where the model's provider has no separate price for them.
      output_tokens: Count | null
      as_of: Timestamp | null
    expects:
      input_includes_both_cache_shares: >-
        _at_most(
          sum(share for share in [cached_input_tokens, cache_write_tokens] if share is not None),
          input_tokens,
        )

  TrialGpuCost:
    doc: An estimate of what a trial's GPUs cost, or the reason for having none.
    fields:
      estimate_usd: Usd | null
      unpriced_reason: string | null
      provider: EvalSandboxProvider
      gpu_type: string | null
      declared_gpu_types: list[string] | null
      resolved_gpu_types: list[string] | null
      attached_gpu_type: string | null
      gpu_count: Count
      duration_sec: Seconds | null
      rate_usd_per_gpu_sec: Usd | null
      rate_card: GpuRateCard
      measured_from: Timestamp | null
      measured_to: Timestamp | null
    expects:
      has_an_estimate_or_a_reason: (estimate_usd is None) != (unpriced_reason is None)
      has_a_gpu: gpu_count >= 1
      estimate_is_time_at_the_rate: >-
        estimate_usd is None or (
          duration_sec is not None
          and rate_usd_per_gpu_sec is not None
          and close(estimate_usd, duration_sec * rate_usd_per_gpu_sec * gpu_count, 1e-4)
        )
      starts_first: _in_order(measured_from, measured_to)

  GpuRateCard:
    doc: The price list behind a GPU estimate.
    fields:
      version: integer
      source: string | null
      source_date: string | null
