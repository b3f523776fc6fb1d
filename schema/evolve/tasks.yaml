vocabularies:
  TaskBuildState:
    doc: How the build of a task ended.
    values: [READY, FAILED]
  TaskBuildStep:
    doc: A stage in the build of a task.
    values: [parse, image-build, image-config, skills-verify, compose-resolve,
             image-mirror, store]

types:
  Task:
    doc: The public side of a task. Its instructions, environment and tests stay private.
    fields:
      task_name: string
      agent_timeout_sec: Seconds
      verifier_timeout_sec: Seconds
      gpus: Count
      gpu_types:
        type: list[string] | null
        doc: The kinds of GPU that will do; null if any will.
      providers: TaskProviders
      notes: list[TaskNote]
    expects:
      gpu_types_need_a_gpu: gpus > 0 or gpu_types is None
      modal_does_not_degrade: providers["modal"].ok == False or not present(providers["modal"].degrades_to)

  TaskProviders:
    doc: Whether each provider can run a task.
    type: map[EvalSandboxProvider, TaskProviderVerdict]
    required: [e2b, daytona, modal]

  TaskProviderVerdict:
    doc: Whether one provider can run a task.
    tag: ok
    union: [ProviderAccepts, ProviderRefuses]

  ProviderAccepts:
    doc: The task will run, there or on the provider that it degrades to.
    fields:
      ok: Literal[true]
      degrades_to?: Literal["modal"]
      reason?: string
    expects:
      reason_comes_with_a_degrade: present(reason) == present(degrades_to)

  ProviderRefuses:
    doc: The task will not run.
    fields:
      ok: Literal[false]
      reason: string

  TaskNote:
    doc: Something about a task that its author may not expect.
    fields:
      code: Literal["tests_dockerfile_not_built"]
      message: string

  TaskBuild:
    doc: How the build of one task went.
    fields:
      task_name: string
      state: TaskBuildState
      failure: TaskBuildFailure | null
      build_log_ref:
        type: string | null
        doc: Where the log is, for a build that failed after parsing.
    expects:
      failure_comes_with_failed: (failure is not None) == (state == "FAILED")
      log_is_of_a_failed_build: >-
        build_log_ref is None or (failure is not None and failure.step != "parse")

  TaskFailure:
    doc: Why a task did not build.
    fields:
      code: string
      step: TaskBuildStep
      message: string

  TaskBuildFailure:
    doc: Why a task did not build, with a piece of the log.
    extends: TaskFailure
    fields:
      excerpt: string | null

  DatasetFailedTask:
    doc: A task that a version lacks because it did not build.
    fields:
      task_name: string
      failure: TaskFailure

  DatasetPreflight:
    doc: What an import would make of some tasks, judged from their `task.toml` alone.
    fields:
      importer_version: string
      checks:
        type: list[string]
        doc: The guards that were applied.
      deferred: list[PreflightDeferredCheck]
      manifest: PreflightManifestVerdict | null
      tasks: list[PreflightTaskVerdict]
      tasks_total: Count
      tasks_ok: Count
      tasks_refused: Count
    expects:
      tasks_are_counted: tasks_total == len(tasks)
      verdicts_are_counted: >-
        tasks_ok == len([task for task in tasks if task.ok])
        and tasks_refused == len([task for task in tasks if not task.ok])
      deferred_guards_did_not_run: all(guard.name not in checks for guard in deferred)

  PreflightDeferredCheck:
    doc: A guard that must wait for the import.
    fields:
      name: string
      reads:
        type: string
        doc: What it needs to see.

  PreflightManifestVerdict:
    doc: Whether a manifest would be accepted.
    fields:
      ok: boolean
      name?: string
      short_name?: string
      version?: string | null
      task_count?: Count
      reason?: string
    expects:
      only_a_refusal_has_a_reason: ok != present(reason)
      refusal_has_no_details: >-
        ok or not (present(name) or present(short_name) or present(version) or present(task_count))

  PreflightTaskVerdict:
    doc: Whether a task would be accepted.
    fields:
      name: string
      ok: boolean
      task_key: string
      schema_version?: string
      providers?: TaskProviders
      notes?: list[TaskNote]
      reason?: string
    expects:
      only_a_refusal_has_a_reason: ok != present(reason)
      refusal_has_no_details: >-
        ok or not (present(schema_version) or present(providers) or present(notes))
