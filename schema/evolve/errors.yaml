types:
  ErrorEnvelope:
    doc: The body of a response that refuses a request.
    fields:
      error: HostedError

  HostedError:
    doc: Why a request was refused.
    fields:
      code: HostedErrorCode
      message: string
      param?:
        type: string | null
        doc: The part of the request at fault.
      details?: map[any] | null
      retryAfterSec?: {type: Count | null, python: retry_after_sec}
      request_id?: string
      requestId?:
        type: string
        python: legacy_request_id
        doc: The older spelling of `request_id`.
    expects:
      request_ids_agree: request_id is None or requestId is None or request_id == requestId

vocabularies:
  HostedErrorCode:
    doc: The kind of a refusal, for programs to tell apart.
    values:
      - missing_authorization
      - invalid_api_key
      - read_only_key
      - credential_service_unavailable
      - rate_limited
      - insufficient_credits
      - quota_exceeded
      - invalid_json
      - invalid_input
      - invalid_limit
      - invalid_status
      - invalid_visibility
      - invalid_cursor
      - invalid_after
      - invalid_format
      - invalid_ids
      - invalid_multipart
      - idempotency_key_reused
      - dataset_not_found
      - dataset_version_not_found
      - dataset_name_taken
      - dataset_in_use
      - dataset_not_owned
      - dataset_import_in_progress
      - upstream_not_watchable
      - no_active_version
      - version_not_ready
      - version_not_activatable
      - unknown_task_names
      - no_tasks
      - task_not_found
      - task_failed_to_build
      - upload_session_not_found
      - upload_offset_mismatch
      - upload_chunk_digest_mismatch
      - upload_incomplete
      - upload_archive_digest_mismatch
      - upload_session_failed
      - too_many_concurrent_upload_chunks
      - agent_not_found
      - agent_name_taken
      - agent_name_reserved
      - agent_invalid_name
      - agent_source_required
      - agent_source_conflict
      - agent_invalid_env
      - agent_too_large
      - agent_limit_reached
      - skill_not_found
      - skill_name_not_found
      - skill_ref_invalid
      - skill_unresolvable
      - skill_invalid
      - skill_in_use
      - skill_too_large
      - skill_limit_reached
      - too_many_concurrent_skill_uploads
      - secret_not_found
      - secret_ambiguous
      - secret_brokered_unsupported
      - secret_exists
      - secret_not_attached
      - agent_version_not_found
      - agent_version_unresolvable
      - agent_kwarg_unsupported
      - agent_config_unsupported
      - agent_config_key_refused
      - agent_preset_unsupported
      - provider_unsupported
      - job_not_found
      - job_not_terminal
      - no_failed_trials
      - trial_not_found
      - trial_not_settled
      - concurrent_update
      - regrade_source_ineligible
      - no_regradable_trials
      - invalid_rubric
      - analysis_already_running
      - analysis_not_found
      - analysis_not_terminal
      - check_not_found
      - check_not_terminal
      - no_checkable_tasks
      - too_many_concurrent_check_uploads
      - no_analyzable_trials
      - session_not_found
      - not_a_job_dir
      - invalid_trial
      - trial_too_large
      - upload_too_large
      - job_uploaded
      - job_already_uploaded
      - too_many_concurrent_job_uploads
      - job_import_not_found
      - import_not_found
      - import_too_large
      - too_many_concurrent_imports
      - invalid_archive
      - unpinned_git_ref
      - hub_package_not_found
      - hub_unreachable
      - package_not_retained
      - package_corrupt
      - package_missing
      - too_many_concurrent_package_downloads
      - org_not_found
      - org_slug_taken
      - org_forbidden
      - org_personal_immutable
      - org_last_owner
      - org_in_use
      - org_member_not_found
      - invite_not_found
      - invite_invalid
      - not_found
      - not_captured
      - filesystem_state
      - feature_unsupported
      - provider_unreachable
      - task_package_not_retained
      - internal_error
