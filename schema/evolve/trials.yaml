vocabularies:
  TrialStatus:
    doc: How far a trial has come, or how it ended.
    values: [QUEUED, RUNNING, SCORING, SCORED, SCORING_ERROR, INFRASTRUCTURE_ERROR,
             BUDGET, INDETERMINATE, CANCELLED]
  AttemptPhase:
    doc: A stage of a running trial.
    values: [prepare, build, boot, install, agent, verify, persist]
  VerifierEnvironmentMode:
    doc: Whether the verifier runs in the agent's sandbox or in its own.
    values: [shared, separate]
  TrialArtifactStream:
    doc: Something stored about a trial that can be fetched.
    list: TRIAL_ARTIFACT_STREAMS
    values: [trace-parsed, verifier, trace-stdout, trace-stderr, trace-atif, trajectory,
             agent-home, filesystem]

constants:
  LIVE_TRIAL_STATUSES:
    doc: A trial in one of these has not settled.
    value: [QUEUED, RUNNING, SCORING]
  PLATFORM_EXCEPTION_TYPES:
    doc: The exceptions that the platform itself gives a trial.
    value: [ScoringError, InfrastructureError, ApiUsageLimitError, CancelledError,
            IncompleteTrialError]

types:
  Trial:
    doc: >-
      One attempt by one arm at one task. Until it runs, its provider, verifier mode,
      cost and spend source are all null.
    fields:
      id: string
      job_id: string
      task_name: string
      source:
        type: string
        doc: The task's dataset.
      agent_info: AgentInfo
      attempt:
        type: Count
        doc: Which of the job's `n_attempts` this is, from 1.
      status: TrialStatus
      reward:
        type: number | null
        doc: What `primary_reward` makes of the rewards. Zero is a score; null is none.
      verifier_result: VerifierResult | null
      exception_info: ExceptionInfo | null
      agent_result: AgentResult | null
      judge_result: JudgeResult | null
      analysis:
        type: TrialAnalysis | null
        doc: The newest, if there are several.
      environment_setup: TimingInfo | null
      agent_setup: TimingInfo | null
      agent_execution: TimingInfo | null
      verifier:
        type: TimingInfo | null
        doc: Times the grading command, without its set-up.
      queue_wait:
        type: TimingInfo | null
        doc: How long the trial was ready before it was taken up.
      harness_bundle:
        type: TimingInfo | null
        doc: A part of `environment_setup`.
      image_prepare:
        type: TimingInfo | null
        doc: A part of `environment_setup`. Takes next to no time on modal.
      shared_verify_setup:
        type: TimingInfo | null
        doc: The work just before `verifier`, for one step in a shared sandbox.
      harness_bundle_cache_hit:
        type: boolean | null
        doc: Null if nobody noted it.
      step_results:
        type: list[StepResult] | null
        doc: The steps that ran, if the task has several.
      spend_source: SpendSource | null
      judge_spend_source: SpendSource | null
      live_spent_usd:
        type: Usd | null
        doc: While the trial runs, the least that it had spent by `live_spend_at`.
      live_spend_at: Timestamp | null
      usage: UsageReading | null
      max_trial_spend_usd: Usd | null
      sandbox_provider: EvalSandboxProvider | null
      sandbox_provider_degrade: SandboxProviderDegrade | null
      gpu_cost: TrialGpuCost | null
      sandbox_id: string | null
      verifier_sandbox_id: string | null
      verifier_environment_mode:
        type: VerifierEnvironmentMode | null
        doc: Whether the trial can be regraded depends on this.
      attempt_phase: AttemptPhase | null
      n_retries: Count
      retries:
        type: list[TrialRetry]
        doc: The earlier tries, in order. All other fields describe the last one.
      session_ref: string | null
      upload:
        type: TrialUploadProvenance | null
        doc: Set if the trial ran elsewhere and was uploaded.
      started_at: Timestamp | null
      finished_at: Timestamp | null
    expects:
      attempts_count_from_one: attempt >= 1
      execution_facts_wait_for_a_run: >-
        (status != "QUEUED" and started_at is not None) or (
          sandbox_provider is None
          and verifier_environment_mode is None
          and spend_source is None
          and (agent_result is None or agent_result.cost_usd is None)
        )
      scored_trial_has_execution_facts: >-
        status != "SCORED" or upload is not None or (
          sandbox_provider is not None
          and verifier_environment_mode is not None
          and spend_source is not None
        )
      cost_has_its_source: >-
        (spend_source is None) == (agent_result is None or agent_result.cost_usd is None)
      upload_has_no_provider: upload is None or sandbox_provider is None
      reward_is_the_primary_one: >-
        reward == (None if verifier_result is None else primary_reward(verifier_result.rewards))
      analysis_is_of_this_trial: >-
        analysis is None or (
          analysis.trial_id == id
          and analysis.job_id == job_id
          and analysis.task_name == task_name
        )
      bundle_is_part_of_setup: _is_within(harness_bundle, environment_setup)
      image_is_part_of_setup: _is_within(image_prepare, environment_setup)
      shared_setup_ends_as_the_verifier_starts: >-
        shared_verify_setup is None or verifier is None or verifier.started_at is None or (
          shared_verify_setup.finished_at is not None
          and instant(shared_verify_setup.finished_at) == instant(verifier.started_at)
        )
      shared_setup_is_for_one_shared_step: >-
        shared_verify_setup is None
        or (verifier_environment_mode != "separate" and step_results is None)
      each_step_comes_once: >-
        step_results is None or distinct(step.step_name for step in step_results)
      steps_are_in_order: >-
        step_results is None or ascending(
          instant(step.agent_execution.started_at) for step in step_results
          if step.agent_execution is not None and step.agent_execution.started_at is not None
        )
      assumed_cap_costs_zero: >-
        spend_source != "assumed_cap" or agent_result is None or agent_result.cost_usd == 0
      assumed_judge_cap_costs_zero: >-
        judge_spend_source != "assumed_cap" or judge_result is None or judge_result.cost_usd == 0
      judge_fields_come_together: (judge_spend_source is None) == (judge_result is None)
      live_spend_has_its_time: (live_spent_usd is None) == (live_spend_at is None)
      live_spend_is_mid_run: live_spent_usd is None or status in ["RUNNING", "SCORING"]
      degraded_trial_runs_on_modal: >-
        sandbox_provider_degrade is None or sandbox_provider in ["modal", None]
      gpu_cost_waits_for_the_end: gpu_cost is None or status not in LIVE_TRIAL_STATUSES
      gpu_cost_is_of_its_provider: gpu_cost is None or gpu_cost.provider == sandbox_provider
      verifier_sandbox_is_separate: >-
        verifier_sandbox_id is None or verifier_environment_mode == "separate"
      phase_is_mid_run: attempt_phase is None or status in ["RUNNING", "SCORING"]
      retries_are_counted: n_retries == len(retries)
      retries_are_oldest_first: >-
        ascending(retry.attempt_number for retry in retries)
        and distinct(retry.attempt_number for retry in retries)
        and ascending(
          instant(retry.started_at) for retry in retries if retry.started_at is not None
        )
      retries_precede_the_last_try: all(_in_order(retry.settled_at, started_at) for retry in retries)
      live_trial_is_unfinished: status not in LIVE_TRIAL_STATUSES or finished_at is None
      starts_first: _in_order(started_at, finished_at)

  AgentInfo:
    doc: The agent that a trial ran.
    fields:
      name: string
      version:
        type: string | null
        doc: The one that really ran, once that is known.
      model_info: ModelInfo
      reasoning_effort: string | null

  ModelInfo:
    doc: The model behind an agent.
    fields:
      name: string
      provider: string | null

  VerifierResult:
    doc: How a verifier graded the work.
    fields:
      rewards: map[number] | null

  ExceptionInfo:
    doc: What went wrong in a trial or a step.
    fields:
      exception_type: string
      exception_message:
        type: string
        doc: A listing gives only the first 2000 characters; `get` gives them all.
      exception_traceback:
        type: string
        doc: May be empty.
      occurred_at: Timestamp
    expects:
      type_is_a_known_one: _is_known_exception(exception_type)

  TimingInfo:
    doc: When a phase began and ended. Each is null until it happens.
    fields:
      started_at: Timestamp | null
      finished_at: Timestamp | null
    expects:
      end_needs_a_start: finished_at is None or started_at is not None
      starts_first: _in_order(started_at, finished_at)

  StepResult:
    doc: One step of a task that has several.
    fields:
      step_name: string
      agent_result: AgentResult | null
      verifier_result: VerifierResult | null
      exception_info: ExceptionInfo | null
      agent_execution: TimingInfo | null
      verifier: TimingInfo | null

  SandboxProviderDegrade:
    doc: A move of a GPU task away from the provider that the job asked for.
    fields:
      from: EvalSandboxProvider
      to: Literal["modal"]
      reason: string
    expects:
      provider_changes: self["from"] != to

  StopResponse:
    doc: What became of each id in a request to stop.
    fields:
      stopped: list[Trial]
      stopped_analyses: list[TrialAnalysis]
      already_terminal: list[string]
      not_found:
        type: list[string]
        doc: Unknown ids, and those of other people, alike.
    expects:
      each_id_comes_once: >-
        distinct(
          id
          for ids in [
            [trial.id for trial in stopped],
            [analysis.id for analysis in stopped_analyses],
            already_terminal,
            not_found,
          ]
          for id in ids
        )
      stopped_analyses_say_so: >-
        all(
          analysis.failure is not None and analysis.failure.phase == "stopped"
          for analysis in stopped_analyses
        )

  TrialFile:
    doc: A file that a trial left behind.
    fields:
      path: string
      size_bytes: Count

functions:
  primary_reward:
    doc: The reward called `reward`, or else the only one; null if there is no telling.
    params: {rewards: "map[number] | null"}
    returns: number | null
    body: >-
      None if rewards is None
      else rewards.values()[0] if len(rewards) == 1
      else rewards.get("reward")
  _is_known_exception:
    params: {name: string}
    returns: boolean
    body: name in PLATFORM_EXCEPTION_TYPES or name in DEFAULT_EXCLUDED_EXCEPTIONS
  _is_within:
    doc: Whether one phase, if it took place, did so during another.
    params: {inner: TimingInfo | null, outer: TimingInfo | null}
    returns: boolean
    body: >-
      inner is None or (
        outer is not None
        and _in_order(outer.started_at, inner.started_at)
        and _in_order(inner.started_at, outer.finished_at)
        and _in_order(inner.finished_at, outer.finished_at)
      )
