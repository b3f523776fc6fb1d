vocabularies:
  JobStatus:
    doc: How far a job has come.
    values:
      - QUEUED
      - RUNNING
      - CANCELLING
      - COMPLETED
      - CANCELLED
      - {value: FAILED, doc: Reserved.}
  SourceJobAction:
    doc: How one job was made from another.
    values: [regrade, resume, retry]
  AgentEffortSupport:
    doc: How finely an agent's reasoning effort can be set.
    list: AGENT_EFFORT_SUPPORT_VALUES
    values: [level, binary, none]

constants:
  LIVE_JOB_STATUSES:
    doc: A job in one of these has not finished.
    value: [QUEUED, RUNNING, CANCELLING]

types:
  Job:
    doc: A run of agents against datasets. Every method that gives a job gives this.
    fields:
      id:
        type: string
        doc: Opaque, like all ids.
      job_name:
        type: string
        doc: A label that other jobs may share. The server makes one up if need be.
      status: JobStatus
      datasets: list[DatasetRef]
      agents: list[AgentArm]
      n_attempts:
        type: Count
        doc: How many times each agent tries each task.
      n_concurrent_trials: Count
      max_trial_spend_usd: Usd
      worst_case_spend_usd:
        type: Usd
        doc: The bill if each trial hit its cap on the first try and on every retry.
      retry: RetryConfig
      analyze:
        type: AnalyzeConfig | null
        doc: The analysis asked for at creation. Analyzing by hand later leaves it alone.
      timeout_multiplier:
        type: number
        doc: Scales the timeout of each phase whose own multiplier is null.
      agent_timeout_multiplier: number | null
      verifier_timeout_multiplier: number | null
      agent_setup_timeout_multiplier: number | null
      environment_build_timeout_multiplier: number | null
      sandbox_provider:
        type: EvalSandboxProvider | null
        doc: An uploaded job has none.
      counts: JobCounts
      build_exclusions: list[JobBuildExclusion]
      n_total_trials: Count
      trials: TrialStatusTally
      stats: JobStats
      failure:
        type: JobFailure | null
        doc: Reserved, along with the status FAILED.
      source_jobs:
        type: list[SourceJob]
        doc: The jobs that this one was made from, if any.
      is_regrade: boolean
      upload:
        type: UploadProvenance | null
        doc: Set if the job ran elsewhere and was uploaded.
      idempotent_replay:
        type: boolean
        doc: Whether a repeated idempotency key brought back an existing job.
      started_at: Timestamp
      updated_at: Timestamp
      finished_at: Timestamp | null
    expects:
      id_is_a_uuid: _is_uuid(id)
      tasks_are_attempted: n_attempts >= 1
      worst_case_covers_every_retry: >-
        upload is not None or close(
          worst_case_spend_usd,
          max_trial_spend_usd * n_total_trials * (retry.max_retries + 1),
          1e-6,
        )
      regrade_flag_follows_the_sources: >-
        is_regrade == any(job.action == "regrade" for job in source_jobs)
      regrade_has_no_analysis_policy: not is_regrade or analyze is None
      only_uploads_lack_a_provider: (sandbox_provider is None) == (upload is not None)
      agents_are_counted: counts.agents == len(agents)
      derived_job_has_no_exclusions: len(source_jobs) == 0 or len(build_exclusions) == 0
      each_dataset_is_excluded_once: >-
        distinct([entry.dataset.name, entry.dataset.version] for entry in build_exclusions)
      exclusions_concern_its_datasets: >-
        all(
          entry.dataset.name in [dataset.name for dataset in datasets]
          for entry in build_exclusions if entry.n_tasks_ran > 0
        )
      trial_totals_agree: n_total_trials == trials.total
      stats_count_every_trial: >-
        stats.n_pending_trials + stats.n_running_trials + stats.n_completed_trials
        == trials.total
      stats_agree_with_the_tally: >-
        stats.n_pending_trials == trials.byStatus["QUEUED"]
        and stats.n_running_trials == trials.byStatus["RUNNING"] + trials.byStatus["SCORING"]
        and stats.n_cancelled_trials == trials.byStatus["CANCELLED"]
        and stats.n_errored_trials
        >= trials.byStatus["SCORING_ERROR"] + trials.byStatus["INFRASTRUCTURE_ERROR"]
      analyses_are_of_its_trials: >-
        stats.analysis is None
        or stats.analysis.n_completed + stats.analysis.n_failed + stats.analysis.n_pending
        <= n_total_trials
      reports_come_from_its_trials: >-
        upload is None or upload.reported_totals is None
        or upload.reported_totals.n_trials_reporting <= n_total_trials
      no_job_has_a_failure_yet: failure is None
      live_job_is_unfinished: status not in LIVE_JOB_STATUSES or finished_at is None
      settled_job_is_finished: >-
        status in LIVE_JOB_STATUSES or upload is not None or finished_at is not None
      starts_first: _in_order(started_at, updated_at) and _in_order(started_at, finished_at)
    examples:
      - {id: 6f1c2a9e-4b7d-4e0a-9c35-8d2f7a1b5e60, job_name: nightly, status: QUEUED,
         datasets: [{name: repairs, version: "1.0"}],
         agents: [{name: codex, model_name: gpt-5.5, version: null, reasoning_effort: high,
                   kwargs: null, preset: null, skills: [], skill_locks: null}],
         n_attempts: 1, n_concurrent_trials: 2, max_trial_spend_usd: 5, worst_case_spend_usd: 30,
         retry: {max_retries: 2, include_exceptions: null, exclude_exceptions: [],
                 wait_multiplier: 1, min_wait_sec: 1, max_wait_sec: 60},
         analyze: null, timeout_multiplier: 1, agent_timeout_multiplier: null,
         verifier_timeout_multiplier: null, agent_setup_timeout_multiplier: null,
         environment_build_timeout_multiplier: null, sandbox_provider: daytona,
         counts: {agents: 1, tasks: 2}, build_exclusions: [], n_total_trials: 2,
         trials: {total: 2, byStatus: {QUEUED: 2, RUNNING: 0, SCORING: 0, SCORED: 0,
                  SCORING_ERROR: 0, INFRASTRUCTURE_ERROR: 0, BUDGET: 0, INDETERMINATE: 0,
                  CANCELLED: 0}},
         stats: {n_completed_trials: 0, n_errored_trials: 0, n_running_trials: 0,
                 n_pending_trials: 2, n_cancelled_trials: 0, n_retries: 0, evals: {},
                 n_input_tokens: null, n_cache_tokens: null, n_output_tokens: null,
                 cost_usd: null, judge_cost_usd: null, gpu_cost_usd: null,
                 n_unmeasured_trials: 0, n_unmeasured_judge_trials: 0, analysis: null},
         failure: null, source_jobs: [], is_regrade: false, upload: null,
         idempotent_replay: false, started_at: "2026-01-15T09:00:00Z",
         updated_at: "2026-01-15T09:00:00Z", finished_at: null}

  DatasetRef:
    doc: One version of a dataset.
    fields:
      name: string
      version: string

  JobCounts:
    doc: The size of a job.
    fields:
      agents: Count
      tasks: Count

  JobFailure:
    doc: What brought a whole job down.
    fields:
      code: string
      message: string

  SourceJob:
    doc: A job that another was made from.
    fields:
      action: SourceJobAction
      type: Literal["hub"]
      job_id: string

  TrialStatusTally:
    doc: Trials by status, each counted once.
    fields:
      total: Count
      byStatus:
        type: map[TrialStatus, Count]
        doc: Has a key for each status, even with no trial in it.
        required: [QUEUED, RUNNING, SCORING, SCORED, SCORING_ERROR, INFRASTRUCTURE_ERROR,
                   BUDGET, INDETERMINATE, CANCELLED]
    expects:
      statuses_add_up: sum(byStatus.values()) == total

  AgentArm:
    doc: One agent, model and settings that a job puts to the test.
    fields:
      name: string
      model_name: string
      version:
        type: string | null
        doc: The version pinned at creation. Each trial's `agent_info` says which one ran.
      reasoning_effort: string | null
      kwargs:
        type: map[any] | null
        doc: Extra settings for the agent, if it was given any.
      preset: string | null
      skills:
        type: list[string]
        doc: A pinned reference to each skill.
      skill_locks:
        type: list[SkillLock] | null
        doc: The skills as mounted. Known once a first trial has resolved them.
    expects:
      no_kwargs_is_null: kwargs is None or len(kwargs) > 0
      locks_are_of_its_skills: >-
        skill_locks is None or all(lock.source in skills for lock in skill_locks)

  SkillLock:
    doc: The exact content that a skill reference came to.
    fields:
      name: string
      source:
        type: string
        doc: The reference, as in the arm's `skills`.
      digest: string
      git_url: string | null
      git_commit_id: string | null
    expects:
      digest_is_sha256: _is_digest(digest)
      git_fields_come_together: (git_url is None) == (git_commit_id is None)
      commit_is_a_sha: git_commit_id is None or _is_commit(git_commit_id)
      upload_is_not_from_git: git_url is None or not glob(source, "upload:*")

  JobBuildExclusion:
    doc: The tasks of one dataset that a job left out because they did not build.
    fields:
      dataset: DatasetRef
      n_tasks_ran: Count
      n_tasks_selected:
        type: Count
        doc: Counted after the filters, but ahead of the `n_tasks` limit.
      n_tasks_failed_to_build: Count
      failed_task_names: list[string]
      note:
        type: string
        doc: A summary for people.
    expects:
      some_task_was_lost: n_tasks_failed_to_build >= 1
      only_selected_tasks_ran: n_tasks_ran <= n_tasks_selected
      each_lost_task_is_named: len(failed_task_names) == n_tasks_failed_to_build
      names_are_sorted: ascending(failed_task_names) and distinct(failed_task_names)

  JobTaskRollup:
    doc: How a job went on one task.
    fields:
      task_name: string
      source:
        type: string
        doc: The task's dataset.
      trials: TrialStatusTally
      mean_reward:
        type: number | null
        doc: Only SCORED trials count.
      cost_usd: Usd | null
      check:
        type: TaskCheck | null
        doc: The newest quality check of the task, in a version that the job uses.
    expects:
      mean_needs_a_scored_trial: mean_reward is None or trials.byStatus["SCORED"] > 0
      check_is_of_this_task: check is None or check.task_name == task_name

  JobDeleteResult:
    doc: What went with a deleted job.
    fields:
      job_id: string
      trials_deleted: Count
      analyses_deleted: Count
