vocabularies:
  ImportStatus:
    doc: How far an import has come.
    values: [QUEUED, RUNNING, COMPLETED, FAILED]
  ImportWarningCode:
    doc: A way in which a dataset import fell short without failing.
    values: [solutions_archiving_disabled, no_solutions_archived, partial_solutions_archived,
             tasks_failed_to_build, tests_dockerfile_not_built]
  DatasetImportPhase:
    doc: A stage of a dataset import.
    values: [extracting, parsing, building, copying, verifying]
  JobImportPhase:
    doc: A stage of a job import.
    values: [fetching, extracting, validating, ingesting]

types:
  DatasetImport:
    doc: The publishing of a dataset version. On completion the version is READY.
    fields:
      id: string
      status: ImportStatus
      receiving:
        type: boolean
        doc: Whether the upload is still coming in.
      name: string
      version: string
      failure: DatasetImportFailure | null
      warnings: list[ImportWarning]
      progress:
        type: DatasetImportProgress | null
        doc: Null before there is any to tell.
      task_count?:
        type: Count
        doc: Absent while unknown.
    expects:
      id_is_no_uuid: not _is_uuid(id)
      receives_while_queued: not receiving or status == "QUEUED"
      failure_comes_with_failed: (failure is not None) == (status == "FAILED")
      fatal_phase_stays_open: >-
        status != "FAILED" or progress is None
        or any(not present(entry.completed_at) for entry in progress.phases)
      completion_closes_every_phase: >-
        status != "COMPLETED" or progress is None
        or all(present(entry.completed_at) for entry in progress.phases)

  DatasetImportFailure:
    doc: Why a dataset import failed.
    fields:
      code: string
      message: string
      failures?: list[ImportTaskFailure]

  ImportTaskFailure:
    doc: One task's part in a failed import.
    fields:
      task_name: string
      error: string

  ImportWarning:
    doc: Something amiss that did not stop an import.
    fields:
      code: ImportWarningCode
      message?: string

  DatasetImportProgress:
    doc: The stages that a dataset import has reached.
    fields:
      phase:
        type: DatasetImportPhase
        doc: The latest.
      started_at: Timestamp
      phases: list[ImportPhaseProgress]
      images: ImportImageCounts
      codebuild: ImportCodebuildUsage
    expects:
      phase_is_the_last_one: len(phases) > 0 and phases[-1].name == phase
      phases_are_in_order: ascending(instant(entry.started_at) for entry in phases)

  ImportPhaseProgress:
    doc: One stage of a dataset import.
    fields:
      name: DatasetImportPhase
      started_at: Timestamp
      completed_at?:
        type: Timestamp
        doc: Absent while it runs, and for good if the import fails in it.
      done: Count
      total: Count
      banked?: Count
    expects:
      done_is_within_the_total: done <= total
      only_building_and_copying_bank: banked is None or name in ["building", "copying"]
      starts_first: _in_order(started_at, completed_at)

  ImportImageCounts:
    doc: How an import came by its images.
    fields:
      built: Count
      mirrored: Count
      banked: Count

  ImportCodebuildUsage:
    doc: What an import used of the build service.
    fields:
      copy_builds: Count
      billed_minutes: number(minimum=0)

  JobImport:
    doc: The taking in of a job that ran elsewhere.
    fields:
      id: string
      status: ImportStatus
      receiving:
        type: boolean
        doc: Whether the upload is still coming in.
      source: JobImportSource | null
      dataset:
        type: string | null
        doc: The dataset that the caller suggested, unchanged.
      job_id:
        type: string | null
        doc: The job that came of it, unless that has since been deleted.
      n_trials_uploaded: Count | null
      n_trials_skipped: Count | null
      skipped_trials: list[JobImportSkippedTrial] | null
      task_links:
        type: list[JobTaskLink] | null
        doc: As in the job's `upload`.
      failure: JobImportFailure | null
      progress: JobImportProgress | null
    expects:
      id_is_no_uuid: not _is_uuid(id)
      receives_while_queued: not receiving or status == "QUEUED"
      source_waits_for_the_upload: not receiving or source is None
      work_needs_a_source: status in ["QUEUED", "FAILED"] or source is not None
      job_waits_for_completion: status == "COMPLETED" or (job_id is None and task_links is None)
      counts_come_on_completion: >-
        all(
          (count is not None) == (status == "COMPLETED")
          for count in [n_trials_uploaded, n_trials_skipped]
        )
      skipped_trials_come_on_completion: (skipped_trials is not None) == (status == "COMPLETED")
      skipped_trials_are_counted: skipped_trials is None or len(skipped_trials) == n_trials_skipped
      failure_comes_with_failed: (failure is not None) == (status == "FAILED")
      fatal_phase_stays_open: >-
        status != "FAILED" or progress is None
        or any(not present(entry.completed_at) for entry in progress.phases)
      completion_closes_every_phase: >-
        status != "COMPLETED" or progress is None
        or all(present(entry.completed_at) for entry in progress.phases)

  JobImportSource:
    doc: Where an imported job came from.
    tag: type
    union: [JobArchiveSource, JobArchiveUrlSource, JobHubSource]

  JobArchiveSource:
    doc: An uploaded archive.
    fields:
      type: Literal["archive"]
      sha256: string

  JobArchiveUrlSource:
    doc: An archive that the server fetched.
    fields:
      type: Literal["archive_url"]
      url: string

  JobHubSource:
    doc: Reserved for a job on the hub.
    fields:
      type: Literal["hub"]
      job_id: string

  JobImportSkippedTrial:
    doc: A trial that an import left out.
    fields:
      trial: string
      code: Literal["trial_too_large"]
      message: string
      details?: OversizedFile

  OversizedFile:
    doc: A file that is too big to store.
    fields:
      file: string
      bytes: Count
      max_bytes: Count
    expects:
      file_is_over_the_limit: bytes > max_bytes

  JobImportFailure:
    doc: Why a job import failed.
    fields:
      code: string
      message: string
      details?: map[any]

  JobImportProgress:
    doc: The stages that a job import has reached.
    fields:
      phase:
        type: JobImportPhase
        doc: The latest.
      started_at: Timestamp
      phases: list[JobImportPhaseProgress]
    expects:
      phase_is_the_last_one: len(phases) > 0 and phases[-1].name == phase
      phases_are_in_order: ascending(instant(entry.started_at) for entry in phases)

  JobImportPhaseProgress:
    doc: One stage of a job import.
    fields:
      name: JobImportPhase
      started_at: Timestamp
      completed_at?:
        type: Timestamp
        doc: Absent while it runs, and for good if the import fails in it.
    expects:
      starts_first: _in_order(started_at, completed_at)
