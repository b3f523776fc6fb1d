types:
  JobStats:
    doc: >-
      A job's running totals. The counters overlap: a cancelled trial is also errored,
      and an errored one also completed. `Job.trials` counts each trial once.
    fields:
      n_completed_trials: Count
      n_errored_trials: Count
      n_running_trials: Count
      n_pending_trials: Count
      n_cancelled_trials: Count
      n_retries: Count
      evals:
        type: map[AgentDatasetStats]
        doc: Under `agent__model__effort__dataset`. An arm with no effort skips that part.
      n_input_tokens:
        type: Count | null
        doc: Cached tokens are among them.
      n_cache_tokens: Count | null
      n_output_tokens: Count | null
      cost_usd:
        type: Usd | null
        doc: What the agents and judges of settled trials were measured to spend.
      judge_cost_usd:
        type: Usd | null
        doc: The part of `cost_usd` that went on judges.
      gpu_cost_usd:
        type: Usd | null
        doc: An estimate, on top of `cost_usd`.
      n_unmeasured_trials:
        type: Count
        doc: Settled trials of unknown spend. With any, the true cost exceeds `cost_usd`.
      n_unmeasured_judge_trials: Count
      analysis: JobAnalysisStats | null
    expects:
      counters_nest: n_cancelled_trials <= n_errored_trials <= n_completed_trials
      input_includes_cache: _at_most(n_cache_tokens, n_input_tokens)
      costs_need_a_settled_trial: >-
        n_completed_trials + n_retries > 0 or (cost_usd is None and gpu_cost_usd is None)
      judge_cost_is_known_with_cost: (judge_cost_usd is None) == (cost_usd is None)
      cost_includes_judges: _at_most(judge_cost_usd, cost_usd)
      unmeasured_trials_are_settled: >-
        max(n_unmeasured_trials, n_unmeasured_judge_trials) <= n_completed_trials
      evals_keys_have_their_parts: all(glob(key, "?*__?*__?*") for key in evals)
      evals_count_settled_trials: >-
        sum(group.n_trials for group in evals.values()) <= n_completed_trials
        and sum(group.n_errors for group in evals.values()) <= n_completed_trials

  AgentDatasetStats:
    doc: How one arm did on one dataset.
    fields:
      n_trials:
        type: Count
        doc: Only those that came back with rewards.
      n_errors:
        type: Count
        doc: Trials with an exception.
      metrics:
        type: list[map[any]]
        doc: The arm's mean, in which a trial with no reward counts as zero.
      pass_at_k:
        type: map[number]
        doc: From k, in digits, to the chance of a pass in k tries. May be empty.
      reward_stats:
        type: map[map[list[string]]]
        doc: Trial ids, by the name of a reward and then by its value.
      exception_stats:
        type: map[list[string]]
        doc: Trial ids, by the type of their exception.
    expects:
      k_counts_tries: all(matches(k, "^[1-9][0-9]*$") for k in pass_at_k)
      pass_rates_are_fractions: all(0 <= rate <= 1 for rate in pass_at_k.values())
      rewards_are_numerals: >-
        all(
          matches(value, r"^-?\d+(\.\d+)?([eE][-+]?\d+)?$")
          for by_value in reward_stats.values() for value in by_value
        )
      trial_has_one_value_for_a_reward: >-
        all(
          distinct(id for ids in by_value.values() for id in ids)
          for by_value in reward_stats.values()
        )
      rewarded_trials_are_counted: >-
        all(
          sum(len(ids) for ids in by_value.values()) <= n_trials
          for by_value in reward_stats.values()
        )
      trial_has_one_exception: distinct(id for ids in exception_stats.values() for id in ids)
      exceptions_are_counted: sum(len(ids) for ids in exception_stats.values()) == n_errors

  JobAnalysisStats:
    doc: A job's analyses, taking the newest of each trial.
    fields:
      n_completed: Count
      n_failed: Count
      n_pending: Count
      cost_usd: Usd | null
      checks:
        type: map[CriterionTally]
        doc: By the name of the criterion.
    expects:
      some_trial_was_analyzed: n_completed + n_failed + n_pending >= 1
      outcomes_come_from_completed_analyses: >-
        all(
          tally.n_pass + tally.n_fail + tally.n_not_applicable + tally.n_unknown <= n_completed
          for tally in checks.values()
        )

  CriterionTally:
    doc: How often a criterion had each outcome.
    fields:
      n_pass: Count
      n_fail: Count
      n_not_applicable: Count
      n_unknown: Count

functions:
  dataset_of_evals_key:
    doc: The dataset in a key of `JobStats.evals`, however many parts come before it.
    params: {key: string}
    returns: string
    body: key.split("__")[-1]
