types:
  CompareResponse:
    doc: Several jobs side by side.
    fields:
      jobs: list[CompareJobAggregate]
      taskMatrix:
        type: list[CompareTaskRow]
        doc: A row for each task, starting with those on which the jobs differ.
    expects:
      each_job_comes_once: distinct(job.id for job in jobs)
      each_task_comes_once: distinct(row.task_name for row in taskMatrix)
      disagreements_come_first: ascending(0 if row.disagreement else 1 for row in taskMatrix)
      cells_follow_the_jobs: >-
        all(
          [cell.job_id for cell in row.cells] == [job.id for job in jobs]
          for row in taskMatrix
        )
      cells_add_up_to_their_job: >-
        all(
          job.coverage.total == sum(
            cell.coverage.total
            for row in taskMatrix for cell in row.cells if cell.job_id == job.id
          )
          and job.coverage.scored == sum(
            cell.coverage.scored
            for row in taskMatrix for cell in row.cells if cell.job_id == job.id
          )
          for job in jobs
        )

  CompareJobAggregate:
    doc: One job's totals in a comparison.
    fields:
      id: string
      datasets: list[DatasetRef]
      status: JobStatus
      mean_reward:
        type: number | null
        doc: Only SCORED trials count.
      coverage: CompareCoverage
      cost_usd: Usd
      agents: list[AgentArm]
      started_at: Timestamp
    expects:
      mean_needs_a_scored_trial: mean_reward is None or coverage.scored > 0

  CompareTaskRow:
    doc: One task across the compared jobs.
    fields:
      task_name: string
      disagreement: boolean
      cells:
        type: list[CompareCell]
        doc: In the order in which the jobs were asked for.

  CompareCell:
    doc: One job's trials of one task.
    fields:
      job_id: string
      status:
        type: TrialStatus | Literal["MIXED", "MISSING"]
        doc: The status that the trials share; MIXED if they do not, MISSING with no trial.
      mean_reward: number | null
      coverage: CompareCoverage
    expects:
      missing_means_no_trials: (status == "MISSING") == (coverage.total == 0)
      scored_means_all_scored: (status == "SCORED") == (0 < coverage.scored == coverage.total)
      mixed_takes_two_trials: status != "MIXED" or coverage.total >= 2
      other_statuses_score_nothing: status in ["SCORED", "MIXED"] or coverage.scored == 0
      mean_needs_a_scored_trial: mean_reward is None or coverage.scored > 0

  CompareCoverage:
    doc: How many of some trials were scored.
    fields:
      scored: Count
      total: Count
    expects:
      scored_trials_are_among_them: scored <= total
