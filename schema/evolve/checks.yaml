vocabularies:
  CheckStatus:
    doc: How far a check has come. It completes even if some of its task checks fail.
    values: [queued, running, completed]
  CheckLabel:
    doc: The default rubric's verdict on a whole task.
    values: [has_a_problem, unclear, no_problem_found]
  CheckSourceType:
    doc: Whether the checked tasks were uploaded or already published.
    values: [archive, dataset]

constants:
  RUN_BASED_CRITERIA:
    doc: The default criteria that a checker can settle only by running the task.
    value:
      - reference_solution_is_valid
      - verifier_rejects_non_solutions
      - environment_builds_and_runs
      - verification_is_stable
      - limits_allow_the_task

types:
  Check:
    doc: A review of the quality of some tasks, with the policy that it runs under.
    typed_dict: true
    fields:
      id: string
      status: CheckStatus
      source: CheckSource
      model_name: string
      reasoning_effort: string
      rubric: Rubric
      prompt:
        type: string | null
        doc: Null for the built-in one.
      sandbox_provider: EvalSandboxProvider
      n_concurrent:
        type: Count | null
        doc: With null, only the organization's limit applies.
      include_task_names:
        type: list[string]
        doc: Globs.
      exclude_task_names:
        type: list[string]
        doc: Globs.
      n_tasks:
        type: Count | null
        doc: The most tasks to take of those that the globs leave, if there is a limit.
      results:
        type: list[TaskCheck]
        doc: One for each task, by name.
      cost_usd:
        type: Usd | null
        doc: Adds up the results whose cost is known.
      created_at: Timestamp
      finished_at: Timestamp | null
    expects:
      limits_admit_a_task: n_tasks != 0 and n_concurrent != 0
      results_are_within_the_limit: _at_most(len(results), n_tasks)
      results_are_sorted: ascending(result.task_name for result in results)
      each_result_comes_once: >-
        distinct(result.task_name for result in results)
        and distinct(result.id for result in results)
      results_are_of_this_check: all(result.check_id == id and result.id != id for result in results)
      results_follow_the_rubric: all(_answers(result.checks, rubric) for result in results)
      # Only * and ? mean the same in every dialect, so a glob with more is let be.
      results_were_included: >-
        len(include_task_names) == 0
        or any(matches(pattern, r"[[{\\]") for pattern in include_task_names)
        or all(
          any(glob(result.task_name, pattern) for pattern in include_task_names)
          for result in results
        )
      results_were_not_excluded: >-
        not any(
          glob(result.task_name, pattern)
          for result in results for pattern in exclude_task_names
        )
      cost_needs_a_measured_task: >-
        (cost_usd is None) == all(result.cost_usd is None for result in results)
      cost_is_the_sum: >-
        cost_usd is None or close(
          cost_usd,
          sum(result.cost_usd for result in results if result.cost_usd is not None),
          1e-6,
        )
      completes_with_its_last_task: >-
        len(results) == 0 or (status == "completed") == all(
          result.status in ["completed", "failed"] for result in results
        )
      finishes_on_completion: (finished_at is not None) == (status == "completed")
      finishes_last: >-
        _in_order(created_at, finished_at)
        and all(_in_order(result.finished_at, finished_at) for result in results)

  CheckSource:
    doc: Where the checked tasks came from.
    typed_dict: true
    fields:
      type: CheckSourceType
      sha256: string
      bytes:
        type: Count | null
        doc: The size of an archive.
      dataset:
        type: string | null
        doc: A dataset, as name@version.
    expects:
      only_an_archive_has_a_size: (bytes is not None) == (type == "archive")
      only_a_dataset_has_a_name: (dataset is not None) == (type == "dataset")
      dataset_is_pinned: dataset is None or _is_pinned(dataset)

  TaskCheck:
    doc: One checker's review of one task.
    typed_dict: true
    fields:
      id: string
      check_id: string
      task_name: string
      status: AnalysisStatus
      checks:
        type: map[AnalysisCheck] | null
        doc: By the name of the criterion.
      label:
        type: CheckLabel | null
        doc: Given on completion, and only with the default rubric.
      executed:
        type: boolean | null
        doc: Whether the checker settled all of RUN_BASED_CRITERIA. Comes with the label.
      cost_usd: Usd | null
      attempts: Count
      failure: AnalysisFailure | null
      created_at: Timestamp
      finished_at: Timestamp | null
    expects:
      checks_come_on_completion: (checks is not None) == (status == "completed")
      label_comes_on_completion: label is None or status == "completed"
      label_needs_the_default_rubric: >-
        label is None or checks is None
        or (len(checks) == 11 and all(name in checks for name in RUN_BASED_CRITERIA))
      label_follows_the_checks: label is None or checks is None or label == _task_label(checks)
      executed_comes_with_the_label: (executed is None) == (label is None)
      executed_follows_the_checks: >-
        executed is None or checks is None
        or executed != _has_outcome(checks, RUN_BASED_CRITERIA, "unknown")
      at_most_two_attempts: attempts <= 2
      failure_comes_with_failed: (failure is not None) == (status == "failed")
      finishes_as_it_settles: (finished_at is not None) == (status in ["completed", "failed"])
      starts_first: _in_order(created_at, finished_at)

  CheckDefaults:
    doc: The policy of a check that sets nothing itself.
    typed_dict: true
    fields:
      model_name: string
      reasoning_effort: string
      sandbox_provider: EvalSandboxProvider
      rubric: Rubric
      prompt:
        type: string
        doc: The template, with its placeholders still in it.
    expects:
      prompt_has_its_placeholders: >-
        glob(prompt, "*{task_path}*")
        and glob(prompt, "*{file_tree}*")
        and glob(prompt, "*{criteria_guidance}*")

  CheckConfigInput:
    doc: A check's policy as a caller asks for it. CheckDefaults fills the gaps.
    fields:
      name?:
        type: string
        doc: If absent, the check is named after the time when it was accepted.
      model_name?: string
      rubric?: Rubric
      prompt?:
        type: string
        doc: May use {task_path}, {file_tree} and {criteria_guidance}.
      reasoning_effort?: string
      sandbox_provider?: EvalSandboxProvider
      n_concurrent?: integer(minimum=1)
      include_task_names?:
        type: list[string]
        doc: Globs.
      exclude_task_names?:
        type: list[string]
        doc: Globs.
      n_tasks?:
        type: integer(minimum=1)
        doc: The most tasks to take of those that the globs leave.
    rules:
      rubric_is_usable:
        holds: rubric is None or _is_usable(rubric)
        message: a rubric needs at least one criterion, and each needs a name of its own

  TaskCheckTranscript:
    doc: What one checker did.
    fields:
      id: string
      check_id: string | null
      dataset: string | null
      task_name: string | null
      model_name: string | null
      sandbox_provider: string | null
      sandbox_id: string | null
      is_ended: boolean
      total:
        type: Count
        doc: Skipped events count too.
      events: list[TraceEvent]
      gateway_calls:
        type: list[TraceEvent]
        doc: The meter's lines. None is ever skipped.
      stored_at?:
        type: list[Timestamp]
        doc: When each of `events` was stored.
    expects:
      total_covers_the_events: len(events) <= total
      events_run_to_the_end: >-
        ascending(event.seq for event in events)
        and distinct(event.seq for event in events)
        and all(total - len(events) <= event.seq < total for event in events)
      gateway_calls_are_kept_apart: >-
        all(gateway_usage_of(call) is not None for call in gateway_calls)
        and all(gateway_usage_of(event) is None for event in events)
      each_event_has_its_time: stored_at is None or len(stored_at) == len(events)

functions:
  _task_label:
    params: {checks: "map[AnalysisCheck]"}
    returns: CheckLabel
    body: >-
      "has_a_problem" if _has_outcome(checks, checks.keys(), "fail")
      else "unclear" if _has_outcome(
        checks, [name for name in checks if name not in RUN_BASED_CRITERIA], "unknown"
      )
      else "no_problem_found"
