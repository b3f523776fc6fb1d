# A way to break each rule and expectation: a patch on a valid value. Model-made.
#
# A heading names the record, then a row of payloads.json: its type if that differs,
# its name, and a path within it. In a patch, `a.0.b` is a path, `-a` removes a key, and
# `*a` repeats a list.

Page[Task] = empty:
  more_pages_have_a_cursor: {nextCursor: c1}

Job = queued:
  id_is_a_uuid: {id: job-1}
  tasks_are_attempted: {n_attempts: 0}
  worst_case_covers_every_retry: {worst_case_spend_usd: 40}
  regrade_flag_follows_the_sources: {is_regrade: true}
  only_uploads_lack_a_provider: {sandbox_provider: null}
  agents_are_counted: {counts.agents: 2}
  trial_totals_agree: {n_total_trials: 5}
  stats_count_every_trial: {stats.n_completed_trials: 1}
  stats_agree_with_the_tally: {stats.n_pending_trials: 3, stats.n_running_trials: 1}
  no_job_has_a_failure_yet: {failure: {code: lost, message: Lost.}}
  live_job_is_unfinished: {finished_at: &late "2099-01-01T00:00:00Z"}
  starts_first: {started_at: *late}
Job = completed:
  regrade_has_no_analysis_policy: {is_regrade: true, source_jobs: &regrade [{action: regrade, type: hub, job_id: j}]}
  derived_job_has_no_exclusions: {source_jobs: *regrade}
  each_dataset_is_excluded_once:
    build_exclusions: [&lost {dataset: {name: repo-repair, version: "1.2"}, n_tasks_ran: 1, n_tasks_selected: 1,
                              n_tasks_failed_to_build: 1, failed_task_names: [a], note: ""}, *lost]
  exclusions_concern_its_datasets: {build_exclusions.0.dataset.name: other}
  analyses_are_of_its_trials: {stats.analysis.n_pending: 3}
  settled_job_is_finished: {finished_at: null}
Job = uploaded:
  reports_come_from_its_trials: {upload.reported_totals.n_trials_reporting: 5}
TrialStatusTally = Job, queued /trials:
  statuses_add_up: {byStatus.SCORED: 1}
AgentArm = pinned with skills:
  no_kwargs_is_null: {kwargs: {}}
  locks_are_of_its_skills: {skills: []}
SkillLock = git backed:
  digest_is_sha256: {digest: "sha256:abc"}
  git_fields_come_together: {git_commit_id: null}
  commit_is_a_sha: {git_commit_id: main}
  upload_is_not_from_git: {source: "upload:1"}
JobBuildExclusion = capped selection:
  some_task_was_lost: {n_tasks_failed_to_build: 0, failed_task_names: []}
  only_selected_tasks_ran: {n_tasks_ran: 39}
  each_lost_task_is_named: {failed_task_names: [a]}
  names_are_sorted: {failed_task_names: [b, a]}
JobTaskRollup = scored and checked:
  mean_needs_a_scored_trial: {trials.byStatus.SCORED: 0, trials.byStatus.QUEUED: 2}
  check_is_of_this_task: {task_name: other}
RetryConfig = defaults:
  at_most_ten_retries: {max_retries: 11}
TrialRetry = first attempt:
  starts_first: {started_at: *late}

JobStats = settled:
  counters_nest: {n_cancelled_trials: 2}
  input_includes_cache: {n_input_tokens: 1}
  costs_need_a_settled_trial: {n_completed_trials: 0, n_retries: 0}
  judge_cost_is_known_with_cost: {judge_cost_usd: null}
  cost_includes_judges: {judge_cost_usd: 4}
  unmeasured_trials_are_settled: {n_unmeasured_judge_trials: 5}
  evals_keys_have_their_parts:
    evals.codex__repo-repair: {n_trials: 0, n_errors: 0, metrics: [], pass_at_k: {}, reward_stats: {}, exception_stats: {}}
  evals_count_settled_trials: {n_completed_trials: 2}
AgentDatasetStats = two tasks, two attempts:
  k_counts_tries: {pass_at_k.0: 0.5}
  pass_rates_are_fractions: {pass_at_k.2: 1.5}
  rewards_are_numerals: {reward_stats.reward: {high: [a]}}
  trial_has_one_value_for_a_reward: {reward_stats.reward: {"0": [a], "1": [a]}}
  rewarded_trials_are_counted: {n_trials: 2}
  trial_has_one_exception: {n_errors: 2, exception_stats: {A: [a], B: [a]}}
  exceptions_are_counted: {n_errors: 0}
JobAnalysisStats = one done, one failed:
  some_trial_was_analyzed: {n_completed: 0, n_failed: 0, checks: {}}
  outcomes_come_from_completed_analyses: {checks.tests_were_run.n_unknown: 1}

CompareResponse = mixed and missing cells:
  each_job_comes_once: {jobs.0.id: a, jobs.1.id: a}
  each_task_comes_once: {taskMatrix.0.task_name: fix-date-parser}
  disagreements_come_first: {taskMatrix.0.disagreement: false, taskMatrix.1.disagreement: true}
  cells_follow_the_jobs: {taskMatrix.0.cells.1.job_id: other}
  cells_add_up_to_their_job: {jobs.0.coverage.scored: 4}
CompareJobAggregate = CompareResponse, mixed and missing cells /jobs/0:
  mean_needs_a_scored_trial: {coverage.scored: 0}
CompareCell = CompareResponse, mixed and missing cells /taskMatrix/0/cells/0:
  missing_means_no_trials: {coverage: {scored: 0, total: 0}}
  scored_means_all_scored: {coverage.scored: 2}
  mixed_takes_two_trials: {coverage: {scored: 0, total: 1}, mean_reward: null}
  other_statuses_score_nothing: {status: RUNNING}
  mean_needs_a_scored_trial: {coverage.scored: 0}
CompareCoverage = CompareResponse, mixed and missing cells /jobs/0/coverage:
  scored_trials_are_among_them: {scored: 5}

Trial = queued:
  attempts_count_from_one: {attempt: 0}
  execution_facts_wait_for_a_run: {verifier_environment_mode: shared}
  live_trial_is_unfinished: {finished_at: *late}
Trial = running:
  live_spend_has_its_time: {live_spend_at: null}
  live_spend_is_mid_run: {status: CANCELLED, attempt_phase: null}
  phase_is_mid_run: {status: CANCELLED, live_spent_usd: null, live_spend_at: null}
Trial = scored, shared verifier, judge, analysis:
  scored_trial_has_execution_facts: {sandbox_provider: null}
  cost_has_its_source: {agent_result.cost_usd: null}
  reward_is_the_primary_one: {reward: 0.75}
  analysis_is_of_this_trial: {analysis.trial_id: other}
  bundle_is_part_of_setup: {harness_bundle.finished_at: *late}
  image_is_part_of_setup: {image_prepare.started_at: &early "2001-01-01T00:00:00Z"}
  shared_setup_ends_as_the_verifier_starts: {shared_verify_setup.finished_at: null}
  shared_setup_is_for_one_shared_step: {step_results: []}
  assumed_cap_costs_zero: {spend_source: assumed_cap}
  assumed_judge_cap_costs_zero: {judge_spend_source: assumed_cap}
  judge_fields_come_together: {judge_spend_source: null}
  verifier_sandbox_is_separate: {verifier_sandbox_id: box}
  starts_first: {finished_at: *early}
Trial = multi-step:
  each_step_comes_once: {step_results.1.step_name: plan}
  steps_are_in_order: {step_results.1.agent_execution.started_at: *early}
Trial = gpu, moved to modal:
  degraded_trial_runs_on_modal: {sandbox_provider: daytona, gpu_cost: null}
  gpu_cost_waits_for_the_end: {status: SCORING, finished_at: null}
  gpu_cost_is_of_its_provider: {gpu_cost.provider: e2b}
Trial = errored after two retries:
  retries_are_counted: {n_retries: 1}
  retries_are_oldest_first: {retries.0.attempt_number: 3}
  retries_precede_the_last_try: {retries.1.settled_at: *late}
Trial = uploaded:
  upload_has_no_provider: {sandbox_provider: e2b}
ExceptionInfo = with traceback:
  type_is_a_known_one: {exception_type: OddError}
TimingInfo = still open:
  end_needs_a_start: {started_at: null, finished_at: *late}
  starts_first: {finished_at: *early}
SandboxProviderDegrade = Trial, gpu, moved to modal /sandbox_provider_degrade:
  provider_changes: {from: modal}
StopResponse = all four lists:
  each_id_comes_once: {already_terminal: [a], not_found: [a]}
  stopped_analyses_say_so: {stopped_analyses.0.failure.phase: timeout}

TokenSpend = AgentResult, measured:
  input_includes_cache: {n_input_tokens: 1}
AgentResult = measured:
  no_rollout_details_yet: {rollout_details: []}
UsageReading = final:
  input_includes_both_cache_shares: {cache_write_tokens: 200000}
TrialGpuCost = Trial, gpu, moved to modal /gpu_cost:
  has_an_estimate_or_a_reason: {unpriced_reason: Unknown device.}
  has_a_gpu: {gpu_count: 0, estimate_usd: 0}
  estimate_is_time_at_the_rate: {gpu_count: 2}
  starts_first: {measured_to: *early}

TraceEvent = gateway usage line:
  gateway_line_is_a_usage_event: {type: plan}
  only_the_gateway_meters: {seq: 1, data.update.source: harness}
TraceEvent = harness usage line:
  high_seq_is_the_gateways: {seq: 1000000000}
JobGrepGroup = more matches than shown:
  something_matched: {match_count: 0, events: []}
  shows_the_first_five: {events: []}
  events_are_in_order: {events.0.seq: 9}

Rubric = custom:
  criteria_have_names_of_their_own: {criteria.0.name: tests_were_run}
AnalyzeConfig = failing trials only:
  filters_do_not_clash: {passing: true}
  concurrency_is_in_range: {n_concurrent: 151}
  limit_admits_a_trial: {n_trials: 0}
AnalyzeConfigInput = CheckConfigInput, every field:
  filters_do_not_clash: {passing: true, failing: true}
  rubric_is_usable: {rubric.criteria: []}
TrialAnalysis = queued:
  summary_comes_on_completion: {summary: Early.}
  label_comes_on_completion: {label: clean}
  one_or_two_attempts: {attempts: 0}
  failure_comes_with_failed: {status: failed, finished_at: *late}
  finishes_as_it_settles: {finished_at: *late}
TrialAnalysis = completed, custom rubric:
  checks_come_on_completion: {checks: null}
  checks_follow_the_rubric: {-checks.tests_were_run: null}
  label_needs_the_default_rubric: {label: clean}
  starts_first: {created_at: *late}
TrialAnalysis = completed, default rubric:
  label_follows_the_checks: {label: clean}
AnalysisCheck = fail with evidence:
  verdict_has_evidence: {outcome: pass, evidence: []}
AnalysisFailure = TaskCheck, failed /failure:
  phase_is_a_known_one: {phase: lunch}

Check = completed, dataset, inexact cost sum:
  limits_admit_a_task: {n_concurrent: 0}
  results_are_within_the_limit: {n_tasks: 2}
  results_are_sorted: {results.0.task_name: z-z}
  each_result_comes_once: {results.0.id: a, results.1.id: a}
  results_are_of_this_check: {results.1.check_id: other}
  results_follow_the_rubric: {rubric.criteria.0.name: other}
  results_were_included: {include_task_names: [fix-*]}
  results_were_not_excluded: {exclude_task_names: [fix-*]}
  cost_needs_a_measured_task: {cost_usd: null}
  cost_is_the_sum: {cost_usd: 0.31}
  completes_with_its_last_task: {status: running, finished_at: null}
  finishes_on_completion: {finished_at: null}
  finishes_last: {results.0.finished_at: *late}
CheckSource = Check, queued, archive /source:
  only_an_archive_has_a_size: {bytes: null}
  only_a_dataset_has_a_name: {dataset: a@1}
  dataset_is_pinned: {type: dataset, bytes: null, dataset: a}
TaskCheck = completed and executed:
  checks_come_on_completion: {checks: null}
  label_needs_the_default_rubric: {-checks.verification_is_stable: null}
  label_follows_the_checks: {checks.stand_in_file_criterion_1.outcome: unknown}
  executed_comes_with_the_label: {executed: null}
  executed_follows_the_checks: {checks.verification_is_stable.outcome: unknown}
  at_most_two_attempts: {attempts: 3}
  finishes_as_it_settles: {finished_at: null}
  starts_first: {created_at: *late}
TaskCheck = failed:
  label_comes_on_completion: {label: unclear, executed: false}
  failure_comes_with_failed: {failure: null}
CheckDefaults = current:
  prompt_has_its_placeholders: {prompt: Inspect it.}
CheckConfigInput = every field:
  rubric_is_usable: {rubric.criteria.0.name: tests_were_run}
TaskCheckTranscript = ended:
  total_covers_the_events: {total: 1}
  events_run_to_the_end: {total: 3}
  gateway_calls_are_kept_apart: {gateway_calls: [{seq: 0, type: plan, data: {}}]}
  each_event_has_its_time: {stored_at: []}

JobShareRequest = link and email:
  names_a_link_or_an_email: {link: false, emails: []}
  emails_are_within_the_limit: {"*emails": 51}
JobShares = link and one grant:
  visibility_follows_the_link: {visibility: PRIVATE}
  grants_are_within_the_limit: {"*emails": 51}
  each_email_comes_once: {"*emails": 2}
ShareLink = JobShares, link and one grant /link:
  only_an_enabled_link_has_a_url: {-url: null}
EmailGrant = JobShares, link and one grant /emails/0:
  email_is_in_lower_case: {email: Reviewer@example.com}

Dataset = detail:
  details_come_together: {-selected_version: null}
  each_version_comes_once: {versions.2.version: "1.0"}
  versions_are_newest_first: {versions.3.created_at: *late}
  latest_heads_the_versions: {latest_version.version: "1.1"}
  active_is_no_newer_than_latest: {active_version.created_at: *late}
  named_versions_are_listed: {selected_version.version: "9"}
  tasks_are_within_their_count: {selected_version.task_count: 1}
  failed_tasks_are_within_their_count: {selected_version.n_failed_tasks: 1}
  failed_tasks_are_not_ready: {failed_tasks.0.task_name: fix-date-parser}
  upstream_needs_an_active_git_version: {active_version: null}
  created_first: {created_at: *late}
DatasetManifestMetadata = DatasetVersion, git, with manifest /manifest:
  name_has_its_organization: {name: repo-repair}
GitSource = DatasetVersionSource, git:
  commit_is_a_sha: {commit: "sha1:d0f631ca"}
ArchiveSource = DatasetVersionSource, archive: &digest
  digest_is_sha256: {digest: "md5:d0f631ca"}
ArchiveUrlSource = DatasetVersionSource, archive_url: *digest
HubPackageSource = DatasetVersionSource, hub_package: *digest
UpstreamStatus = moved:
  url_has_no_userinfo: {git_url: "https://token@git.example.com/a.git"}
  commits_are_shas: {acked_commit: HEAD}
  failed_look_finds_no_commit: {error: Timed out.}
  sound_look_finds_a_commit: {latest_commit: null, moved: false}
  no_distance_yet: {behind_by: 1}
UpstreamStatus = pinned to a sha:
  pinned_sha_is_not_watched: {error: Timed out.}

Task = gpu, all three verdicts:
  gpu_types_need_a_gpu: {gpus: 0, providers.e2b: {ok: true}}
  modal_does_not_degrade: {providers.modal: {ok: true, degrades_to: modal, reason: Odd.}}
ProviderAccepts = Task, gpu, all three verdicts /providers/e2b:
  reason_comes_with_a_degrade: {-reason: null}
TaskBuild = image build failed:
  failure_comes_with_failed: {failure: null, build_log_ref: null}
  log_is_of_a_failed_build: {failure.step: parse}
DatasetPreflight = one accepted, one refused:
  tasks_are_counted: {tasks_total: 3}
  verdicts_are_counted: {tasks_ok: 2, tasks_refused: 0}
  deferred_guards_did_not_run: {checks: [compose]}
PreflightManifestVerdict = DatasetPreflight, one accepted, one refused /manifest: &verdict
  only_a_refusal_has_a_reason: {reason: None given.}
  refusal_has_no_details: {ok: false, reason: Unreadable.}
PreflightTaskVerdict = DatasetPreflight, one accepted, one refused /tasks/1: *verdict

DatasetImport = failed while parsing: &import
  id_is_no_uuid: {id: 00000000-0000-4000-8000-000000000000}
  receives_while_queued: {receiving: true}
  failure_comes_with_failed: {failure: null}
  fatal_phase_stays_open: {progress.phases.-1.completed_at: *late}
  completion_closes_every_phase: {status: COMPLETED, failure: null}
JobImport = failed, from a url: *import
JobImport = completed, one trial skipped:
  source_waits_for_the_upload: {receiving: true}
  work_needs_a_source: {source: null}
  job_waits_for_completion: {status: RUNNING}
  counts_come_on_completion: {n_trials_uploaded: null}
  skipped_trials_come_on_completion: {skipped_trials: null}
  skipped_trials_are_counted: {n_trials_skipped: 2}
DatasetImportProgress = building: &progress
  phase_is_the_last_one: {phases: []}
  phases_are_in_order: {phases.1.started_at: *early}
JobImportProgress = JobImport, failed, from a url /progress: *progress
ImportPhaseProgress = DatasetImportProgress, building /phases/1:
  done_is_within_the_total: {done: 41}
  only_building_and_copying_bank: {banked: 0}
  starts_first: {completed_at: *early}
JobImportPhaseProgress = JobImport, failed, from a url /progress/phases/0:
  starts_first: {completed_at: *early}
OversizedFile = JobImport, completed, one trial skipped /skipped_trials/0/details:
  file_is_over_the_limit: {bytes: 1}

UploadProvenance = Job, uploaded /upload:
  each_task_comes_once: {task_links.1.task_name: fix-date-parser}
ReportedTotals = Job, uploaded /upload/reported_totals:
  totals_come_from_reports: {n_trials_reporting: 0}
JobTaskLink = ambiguous hash:
  trials_add_up: {n_trials: 3}
  links_have_a_method: {linked_by: task_hash}
  links_have_a_dataset: {datasets: [a@1]}
  datasets_are_pinned: {candidates.0: repo-repair}
  reasons_cover_the_unlinked: {link_reasons.hash_mismatch: 1}
  reasons_came_up: {link_reasons.hash_mismatch: 0}
  candidates_need_ambiguity: {link_reasons: {no_hash_match: 2}}
TrialTaskLink = Trial, uploaded /upload/link:
  only_no_link_has_a_reason: {link_reason: hash_mismatch}
  link_names_its_dataset: {version: null}
  candidates_need_ambiguity: {candidates: [a@1, b@1]}

TrialSpendData = JobEvent, trial.spend /data:
  input_includes_cache: {n_input_tokens: 1}
TrialSettledData = JobEvent, trial.settled failure /data:
  status_is_settled: {status: RUNNING}
  reward_needs_a_score: {reward: 0}
  all_but_a_score_has_an_exception: {-exception_type: null}
  only_a_failure_has_a_message: {status: CANCELLED}
  exception_is_a_known_one: {exception_type: OddError}
TrialRetryingData = JobEvent, trial.retrying /data:
  retry_is_within_the_policy: {retry: 3}
  exception_is_a_known_one: {exception_type: OddError}
TrialRetryCircuitBrokenData = JobEvent, trial.retry_circuit_broken /data:
  some_try_failed: {consecutive: 0}
  unused_retries_are_within_the_policy: {retries_unused: 3}

HostedError = JobImport, failed, from a url /failure:
  request_ids_agree: {request_id: a, requestId: b}
ApiKey = AuthStatus, labelled key /key:
  no_last_use_yet: {last_used_at: *late}
OrgUsage = OrganizationDetail, team /usage:
  spend_has_its_time: {month_spend_as_of: null}
Agent = install script:
  created_first: {created_at: *late}
SkillUpload = described:
  digest_is_sha256: {digest: abc}
  ref_names_this_upload: {id: other}
