constants:
  DEFAULT_EXCLUDED_EXCEPTIONS:
    doc: What is never retried, unless a policy sets `exclude_exceptions`.
    value:
      - AgentTimeoutError
      - VerifierTimeoutError
      - RewardFileNotFoundError
      - RewardFileEmptyError
      - VerifierOutputParseError
      - ApiUsageLimitError
      - AgentSafetyRefusalError
      - AgentAuthenticationError
      - ModelNotFoundError

types:
  RetryConfig:
    doc: When and how soon a failed trial runs again, with all defaults filled in.
    fields:
      max_retries: Count
      include_exceptions:
        type: list[string] | null
        doc: Retry only these. Null or empty lets any through.
      exclude_exceptions:
        type: list[string]
        doc: Never retry these, even if included.
      wait_multiplier: number
      min_wait_sec: Seconds
      max_wait_sec: Seconds
    expects:
      at_most_ten_retries: max_retries <= 10

  RetryConfigInput:
    doc: A retry policy as a caller asks for it.
    fields:
      max_retries?: {type: "integer(minimum=0, maximum=10)", default: 2}
      include_exceptions?:
        type: list[string] | null
        doc: Retry only these. Absent, null or empty lets any through.
      exclude_exceptions?:
        type: list[string] | null
        doc: Never retry these. Null excludes nothing; absent keeps the server's own list.
      wait_multiplier?: {type: number, default: 1.0}
      min_wait_sec?: {type: Seconds, default: 1.0}
      max_wait_sec?: {type: Seconds, default: 60.0}

  TrialRetry:
    doc: An earlier try at a trial, which failed and was replaced.
    fields:
      attempt_number: Count
      exception_info: ExceptionInfo
      cost_usd:
        type: Usd | null
        doc: Counts toward the job's cost.
      started_at: Timestamp | null
      settled_at: Timestamp | null
    expects:
      starts_first: _in_order(started_at, settled_at)

functions:
  retry_backoff_sec:
    doc: The pause before a retry. The one before the first retry is `attempt` 0.
    params: {retry: RetryConfig, attempt: integer}
    returns: number
    body: min(retry.min_wait_sec * retry.wait_multiplier ** attempt, retry.max_wait_sec)
