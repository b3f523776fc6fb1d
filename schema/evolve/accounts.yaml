vocabularies:
  OrgRole:
    doc: A person's standing in an organization.
    values: [owner, member]
  AgentSource:
    doc: How a custom agent gets into a sandbox.
    values: [install_script, tarball]

types:
  AuthStatus:
    doc: Whom the server takes the caller to be.
    fields:
      user_id: string
      email: string | null
      key: ApiKey

  ApiKey:
    doc: A key's description, without its secret.
    fields:
      id: string
      label: string | null
      created_at: Timestamp
      last_used_at:
        type: Timestamp | null
        doc: Reserved.
    expects:
      no_last_use_yet: last_used_at is None

  Organization:
    doc: A group that shares jobs, datasets and limits.
    fields:
      org_id: string
      slug: string
      display_name: string
      personal:
        type: boolean
        doc: Whether it is one user's own.
      role:
        type: OrgRole | null
        doc: The caller's.
      created_at: Timestamp

  OrganizationDetail:
    doc: An organization with its limits, and how near it is to them.
    extends: Organization
    fields:
      member_count: Count
      quota: OrgQuota
      usage: OrgUsage

  OrgQuota:
    doc: An organization's limits. A limit of 0 pauses what it governs.
    fields:
      max_concurrent_trials: Count
      max_queued_trials: Count
      max_concurrent_imports: Count
      max_concurrent_analyses: Count
      max_concurrent_sessions: Count
      max_concurrent_sandboxes_e2b: Count
      max_concurrent_sandboxes_daytona: Count
      max_concurrent_sandboxes_modal: Count
      monthly_budget_usd: Usd | null

  OrgUsage:
    doc: What an organization is using now.
    fields:
      in_flight_trials: Count
      queued_trials: Count
      in_flight_imports: Count
      in_flight_analyses: Count
      active_sessions: Count
      month_spend_usd: Usd | null
      month_spend_as_of: Timestamp | null
    expects:
      spend_has_its_time: (month_spend_usd is None) == (month_spend_as_of is None)

  Agent:
    doc: An agent that a user has registered.
    fields:
      name: string
      source: AgentSource
      run_command: string
      env: map[string]
      created_at: Timestamp
      updated_at: Timestamp
    expects:
      created_first: _in_order(created_at, updated_at)

  SkillUpload:
    doc: A skill that a user has uploaded.
    fields:
      id: string
      name: string
      digest: string
      size_bytes: Count
      description: string | null
      ref:
        type: string
        doc: What to put in an arm's `skills` to use it.
      created_at: Timestamp
    expects:
      digest_is_sha256: _is_digest(digest)
      ref_names_this_upload: ref == "upload:" + id
