vocabularies:
  TaskLinkedBy:
    doc: What tied an uploaded task to a dataset.
    list: TASK_LINKED_BY
    values: [dataset_flag, job_dataset_record, task_hash, none]
  TaskLinkReason:
    doc: Why an uploaded trial could not be tied to a dataset.
    values: [hash_mismatch, task_not_in_dataset, no_dataset_named, dataset_ambiguous,
             no_hash_match, no_task_digest]

types:
  UploadProvenance:
    doc: Where an uploaded job came from, by its archive's own account.
    fields:
      original_job_id: string | null
      original_job_name: string | null
      uploaded_at: Timestamp
      reported_totals:
        type: ReportedTotals | null
        doc: Old uploads lack it.
      task_links:
        type: list[JobTaskLink] | null
        doc: Old uploads lack it.
    expects:
      each_task_comes_once: task_links is None or distinct(link.task_name for link in task_links)

  ReportedTotals:
    doc: The sums of what an uploaded job's trials claim to have used.
    extends: TokenSpend
    fields:
      n_trials_reporting: Count
    expects:
      totals_come_from_reports: >-
        (n_trials_reporting == 0) == all(
          total is None for total in [cost_usd, n_input_tokens, n_cache_tokens, n_output_tokens]
        )

  JobTaskLink:
    doc: How the uploaded trials of one task were tied to datasets.
    fields:
      task_name: string
      n_trials: Count
      n_linked: Count
      n_unlinked: Count
      linked_by: TaskLinkedBy
      datasets:
        type: list[string]
        doc: Each as name@version.
      link_reasons:
        type: map[TaskLinkReason, Count]
        doc: The unlinked trials, counted under each reason that came up.
      candidates:
        type: list[string]
        doc: The datasets that an ambiguous hash could mean.
    expects:
      trials_add_up: n_linked + n_unlinked == n_trials
      links_have_a_method: (linked_by == "none") == (n_linked == 0)
      links_have_a_dataset: (len(datasets) == 0) == (n_linked == 0)
      datasets_are_pinned: all(_is_pinned(ref) for refs in [datasets, candidates] for ref in refs)
      reasons_cover_the_unlinked: sum(link_reasons.values()) == n_unlinked
      reasons_came_up: 0 not in link_reasons.values()
      candidates_need_ambiguity: len(candidates) == 0 or "dataset_ambiguous" in link_reasons

  TrialUploadProvenance:
    doc: Where an uploaded trial came from, by its archive's own account.
    fields:
      original_trial_id: string | null
      original_trial_name: string
      original_task_name:
        type: string
        doc: Unchanged, so it may start with an organization.
      reported_agent_result: ReportedAgentResult | null
      link: TrialTaskLink | null

  ReportedAgentResult:
    doc: What an uploaded trial claims to have used.
    extends: TokenSpend

  TrialTaskLink:
    doc: The published task that an uploaded trial was tied to, or why there is none.
    fields:
      linked_by: TaskLinkedBy
      link_reason: TaskLinkReason | null
      dataset: string | null
      version: string | null
      task_digest: string | null
      candidates:
        type: list[string]
        doc: The datasets that an ambiguous hash could mean.
    expects:
      only_no_link_has_a_reason: (link_reason is not None) == (linked_by == "none")
      link_names_its_dataset: linked_by == "none" or None not in [dataset, version]
      candidates_need_ambiguity: len(candidates) == 0 or link_reason == "dataset_ambiguous"
