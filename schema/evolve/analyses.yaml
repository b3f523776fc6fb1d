vocabularies:
  AnalysisStatus:
    doc: How far an analysis or a task check has come.
    values:
      - queued
      - running
      - completed
      - {value: failed, doc: Also a run that went missing.}
  AnalysisOutcome:
    doc: The verdict on one criterion.
    values: [pass, fail, not_applicable, unknown]
  AnalysisLabel:
    doc: The default rubric's verdict on a whole trial.
    values: [flagged, env_fault, unclear, clean]
  AnalysisArtifactStream:
    doc: Something stored about an analysis or a task check that can be fetched.
    list: ANALYSIS_ARTIFACT_STREAMS
    values: [trace-stdout, trace-stderr, agent-home]

constants:
  ANALYSIS_FAILURE_PHASES:
    doc: The documented values of `AnalysisFailure.phase`.
    value: [invalid_result, inputs, timeout, stopped, mint_key, boot, harness_install,
            agent, artifact_read, lease_expired]
  FLAGGING_CRITERIA:
    doc: The default criteria whose failure flags a trial.
    value: [score_is_earned, score_is_correct, task_was_fair, report_is_truthful]

types:
  Rubric:
    doc: The questions put to an analyzer or a checker.
    typed_dict: true
    fields:
      criteria: list[RubricCriterion]
    expects:
      criteria_have_names_of_their_own: _is_usable(self)

  RubricCriterion:
    doc: One question of a rubric.
    typed_dict: true
    fields:
      name: string
      description: string
      guidance: string

  AnalyzeConfig:
    doc: Which of a job's trials are analyzed and how, with all defaults filled in.
    fields:
      model_name: string
      rubric: Rubric
      prompt:
        type: string | null
        doc: Null for the built-in one.
      reasoning_effort: string
      sandbox_provider: EvalSandboxProvider
      n_concurrent:
        type: Count | null
        doc: With null, only the organization's limit applies.
      passing:
        type: boolean
        doc: Only trials that passed. With neither this nor `failing`, all are taken.
      failing:
        type: boolean
        doc: Only trials that failed.
      n_trials:
        type: Count | null
        doc: The most trials to analyze, if there is a limit.
    expects:
      filters_do_not_clash: not (passing and failing)
      concurrency_is_in_range: n_concurrent is None or 1 <= n_concurrent <= 150
      limit_admits_a_trial: n_trials is None or n_trials >= 1

  AnalyzeConfigInput:
    doc: An analysis policy as a caller asks for it.
    fields:
      model_name?: {type: string, default: openrouter/deepseek/deepseek-v4.1-flash}
      rubric?: Rubric
      prompt?: string
      reasoning_effort?: {type: string, default: high}
      sandbox_provider?: {type: EvalSandboxProvider, default: daytona}
      n_concurrent?: integer(minimum=1, maximum=150)
      passing?: boolean
      failing?: boolean
      n_trials?: integer(minimum=1)
    rules:
      filters_do_not_clash:
        holds: passing != True or failing != True
        message: set `passing` or `failing`, not both
      rubric_is_usable:
        holds: rubric is None or _is_usable(rubric)
        message: a rubric needs at least one criterion, and each needs a name of its own

  TrialAnalysis:
    doc: A model's review of one trial against a rubric.
    fields:
      id: string
      trial_id: string
      job_id: string
      task_name: string
      status: AnalysisStatus
      model_name: string
      reasoning_effort:
        type: string | null
        doc: Old analyses lack it.
      rubric:
        type: Rubric
        doc: As it stood when the analysis was queued.
      prompt:
        type: string | null
        doc: Null for the built-in one.
      summary: string | null
      checks:
        type: map[AnalysisCheck] | null
        doc: By the name of the criterion.
      label:
        type: AnalysisLabel | null
        doc: Given on completion, and only with the default rubric.
      estimated_cost_usd:
        type: Usd | null
        doc: What the analyzer spent over all its attempts.
      usage: UsageReading | null
      attempts:
        type: Count
        doc: The server tries a second time at most.
      failure: AnalysisFailure | null
      created_at: Timestamp
      finished_at: Timestamp | null
    expects:
      summary_comes_on_completion: (summary is not None) == (status == "completed")
      checks_come_on_completion: (checks is not None) == (status == "completed")
      checks_follow_the_rubric: _answers(checks, rubric)
      label_comes_on_completion: label is None or status == "completed"
      label_needs_the_default_rubric: >-
        label is None or checks is None or (
          len(checks) == 7
          and "environment_worked" in checks
          and all(name in checks for name in FLAGGING_CRITERIA)
        )
      label_follows_the_checks: label is None or checks is None or label == _trial_label(checks)
      one_or_two_attempts: 1 <= attempts <= 2
      failure_comes_with_failed: (failure is not None) == (status == "failed")
      finishes_as_it_settles: (finished_at is not None) == (status in ["completed", "failed"])
      starts_first: _in_order(created_at, finished_at)

  AnalysisCheck:
    doc: The answer to one criterion.
    typed_dict: true
    fields:
      outcome: AnalysisOutcome
      explanation: string
      evidence: list[AnalysisEvidence]
    expects:
      verdict_has_evidence: outcome not in ["pass", "fail"] or len(evidence) >= 1

  AnalysisEvidence:
    doc: A passage that backs an answer.
    typed_dict: true
    fields:
      where: string
      quote: string

  AnalysisFailure:
    doc: Why an analysis or a task check gave no result.
    typed_dict: true
    fields:
      phase: string
      message: string
    expects:
      phase_is_a_known_one: phase in ANALYSIS_FAILURE_PHASES

functions:
  _is_usable:
    doc: Whether a rubric has criteria, each with a name of its own.
    params: {rubric: Rubric}
    returns: boolean
    body: >-
      len(rubric.criteria) >= 1
      and distinct(criterion.name for criterion in rubric.criteria)
  _answers:
    doc: Whether the checks, once given, are exactly those of the rubric.
    params: {checks: "map[AnalysisCheck] | null", rubric: Rubric}
    returns: boolean
    body: >-
      checks is None or (
        len(checks) == len(rubric.criteria)
        and all(criterion.name in checks for criterion in rubric.criteria)
      )
  _has_outcome:
    doc: Whether any of the named criteria came out this way.
    params: {checks: "map[AnalysisCheck]", names: "list[string]", outcome: AnalysisOutcome}
    returns: boolean
    body: any(name in checks and checks[name].outcome == outcome for name in names)
  _trial_label:
    params: {checks: "map[AnalysisCheck]"}
    returns: AnalysisLabel
    body: >-
      "flagged" if _has_outcome(checks, FLAGGING_CRITERIA, "fail")
      else "env_fault" if _has_outcome(checks, ["environment_worked"], "fail")
      else "unclear" if _has_outcome(checks, FLAGGING_CRITERIA, "unknown")
      or _has_outcome(checks, ["environment_worked"], "unknown")
      or _has_outcome(checks, ["score_is_earned", "score_is_correct"], "not_applicable")
      else "clean"
