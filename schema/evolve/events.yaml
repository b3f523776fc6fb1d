vocabularies:
  RetrySignature:
    doc: A kind of infrastructure fault that ends the retries if it keeps coming back.
    values: [sandbox_death, provider_create_failure, stream_disconnect, exec_chdir_failure]

types:
  JobEvent:
    doc: News of a watched job. Its `type` says what `data` holds.
    tag: type
    union:
      - JobCreatedEvent
      - JobRunningEvent
      - JobCancellingEvent
      - JobCancelledEvent
      - JobCompletedEvent
      - JobFailedEvent
      - TrialRunningEvent
      - TrialScoringEvent
      - TrialSpendEvent
      - TrialSettledEvent
      - TrialRetryingEvent
      - TrialRetryCircuitBrokenEvent

  BaseJobEvent:
    doc: What all of a job's events have.
    fields:
      seq:
        type: Count
        doc: Where to resume watching from.

  JobCreatedEvent:
    doc: A job was accepted.
    extends: BaseJobEvent
    fields:
      type: Literal["job.created"]
      data: JobCreatedData

  JobRunningEvent:
    doc: A job began its trials.
    extends: BaseJobEvent
    fields:
      type: Literal["job.running"]
      data: JobIdData

  JobCancellingEvent:
    doc: A job was told to stop, and some trials are still at work.
    extends: BaseJobEvent
    fields:
      type: Literal["job.cancelling"]
      data: JobCancellingData

  JobCancelledEvent:
    doc: A job has stopped, as it was told to.
    extends: BaseJobEvent
    fields:
      type: Literal["job.cancelled"]
      data: JobCancelledData

  JobCompletedEvent:
    doc: A job ran to its end.
    extends: BaseJobEvent
    fields:
      type: Literal["job.completed"]
      data: JobIdData

  JobFailedEvent:
    doc: Reserved; the server never sends it.
    extends: BaseJobEvent
    fields:
      type: Literal["job.failed"]
      data: JobIdData

  TrialRunningEvent:
    doc: A trial began.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.running"]
      data: TrialRunningData

  TrialScoringEvent:
    doc: A trial's work went to the verifier.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.scoring"]
      data: TrialScoringData

  TrialSpendEvent:
    doc: The meter read a running trial.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.spend"]
      data: TrialSpendData

  TrialSettledEvent:
    doc: A trial ended, though a retry may yet reopen it.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.settled"]
      data: TrialSettledData

  TrialRetryingEvent:
    doc: A trial that has just settled will run again.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.retrying"]
      data: TrialRetryingData

  TrialRetryCircuitBrokenEvent:
    doc: A trial kept failing in one way, and gets no more retries.
    extends: BaseJobEvent
    fields:
      type: Literal["trial.retry_circuit_broken"]
      data: TrialRetryCircuitBrokenData

  JobCreatedData:
    doc: A new job's settings, as on Job.
    fields:
      datasets: list[DatasetRef]
      task_count: Count
      agents: list[JobCreatedArm]
      n_attempts: Count
      n_concurrent_trials: Count
      max_trial_spend_usd: Usd | null
      sandbox_provider: EvalSandboxProvider | null
      trial_count: Count
      retry: RetryConfig
      timeout_multiplier: number
      agent_timeout_multiplier: number | null
      verifier_timeout_multiplier: number | null
      agent_setup_timeout_multiplier: number | null
      environment_build_timeout_multiplier: number | null

  JobCreatedArm:
    doc: An AgentArm as an event tells of it. Servers differ in how much they say.
    fields:
      name: string | null
      model_name: string | null
      version: string | null
      reasoning_effort: string | null
      kwargs?: map[any] | null
      preset?: string | null
      skills?: list[string]
      skill_locks?: list[SkillLock] | null

  JobIdData:
    doc: The job that an event is about.
    fields:
      job_id: string

  JobCancellingData:
    doc: Where a cancellation stands.
    fields:
      job_id: string
      cancelled_trials:
        type: Count
        doc: Those that had not begun, and were dropped at once.
      active_trials:
        type: Count
        doc: Those that have yet to stop.

  JobCancelledData:
    doc: What a cancellation came to.
    fields:
      job_id: string
      cancelled_trials: Count

  TrialRunningData:
    doc: The trial that began.
    fields:
      trial_id: string
      task_name: string

  TrialScoringData:
    doc: The trial that is being graded.
    fields:
      trial_id: string
      captured_bytes?: Count

  TrialSpendData:
    doc: A running trial's spend so far, with its tokens if the reading had them.
    fields:
      trial_id: string
      task_name: string
      live_spent_usd: Usd
      n_input_tokens?: Count
      n_cache_tokens?: Count
      n_output_tokens?: Count
    expects:
      input_includes_cache: _at_most(n_cache_tokens, n_input_tokens)

  TrialSettledData:
    doc: How a trial ended.
    fields:
      trial_id: string
      task_name: string
      status: TrialStatus
      reward?: number | null
      exception_type?: string
      exception_message?: string
      attempt_phase?:
        type: AttemptPhase | null
        doc: The stage that was cut short, if one was.
    expects:
      status_is_settled: status not in LIVE_TRIAL_STATUSES
      reward_needs_a_score: reward is None or status == "SCORED"
      all_but_a_score_has_an_exception: present(exception_type) == (status != "SCORED")
      only_a_failure_has_a_message: >-
        present(exception_message) == (status not in ["SCORED", "CANCELLED"])
      exception_is_a_known_one: exception_type is None or _is_known_exception(exception_type)

  TrialRetryingData:
    doc: The retry that is to come.
    fields:
      trial_id: string
      task_name: string
      retry:
        type: Count
        doc: Which retry this is, from 1.
      max_retries: Count
      delay_sec: Seconds
      exception_type: string
    expects:
      retry_is_within_the_policy: 1 <= retry <= max_retries
      exception_is_a_known_one: _is_known_exception(exception_type)

  TrialRetryCircuitBrokenData:
    doc: Why a trial's remaining retries were dropped.
    fields:
      trial_id: string
      task_name: string
      signature: RetrySignature
      consecutive:
        type: Count
        doc: How many tries in a row had this signature.
      failure_phase:
        type: string
        doc: Free text, and no AttemptPhase.
      max_retries: Count
      retries_unused: Count
      exception_message: string | null
    expects:
      some_try_failed: consecutive >= 1
      unused_retries_are_within_the_policy: retries_unused <= max_retries
