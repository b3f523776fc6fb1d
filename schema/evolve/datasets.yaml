vocabularies:
  DatasetVersionState:
    doc: How far the publishing of a version has come.
    values: [DRAFT, RECEIVING, IMPORTING, BUILDING, READY, FAILED, ARCHIVED]

types:
  Dataset:
    doc: A named set of tasks, in versions. The optional fields come from `get` alone.
    fields:
      name: string
      title: string | null
      description: string | null
      active_version:
        type: DatasetVersion | null
        doc: What the name alone stands for. Without one, a version must be given.
      latest_version:
        type: DatasetVersion | null
        doc: The newest, even while it is still being published.
      versions?:
        type: list[DatasetVersion]
        doc: From the newest to the oldest.
      selected_version?:
        type: DatasetVersion | null
        doc: The one that `tasks` and `failed_tasks` are about.
      tasks?: Page[Task]
      failed_tasks?:
        type: list[DatasetFailedTask]
        doc: No more than a page holds. The version's `n_failed_tasks` counts them all.
      upstream:
        type: UpstreamStatus | null
        doc: Only for an active version that was taken from git.
      created_at?: Timestamp
      updated_at?: Timestamp
    expects:
      details_come_together: >-
        all(
          given == present(versions)
          for given in [
            present(selected_version), present(tasks), present(failed_tasks),
            present(created_at), present(updated_at),
          ]
        )
      each_version_comes_once: versions is None or distinct(entry.version for entry in versions)
      versions_are_newest_first: >-
        versions is None or descending(instant(entry.created_at) for entry in versions)
      latest_heads_the_versions: >-
        versions is None or (
          len(versions) == 0 if latest_version is None
          else len(versions) > 0 and versions[0].version == latest_version.version
        )
      active_is_no_newer_than_latest: >-
        active_version is None or (
          latest_version is not None
          and _in_order(active_version.created_at, latest_version.created_at)
        )
      named_versions_are_listed: >-
        versions is None or all(
          named.version in [entry.version for entry in versions]
          for named in [active_version, selected_version] if named is not None
        )
      tasks_are_within_their_count: >-
        tasks is None
        or len(tasks.items) <= (0 if selected_version is None else selected_version.task_count)
      failed_tasks_are_within_their_count: >-
        failed_tasks is None
        or len(failed_tasks) <= (0 if selected_version is None else selected_version.n_failed_tasks)
      failed_tasks_are_not_ready: >-
        tasks is None or failed_tasks is None or not any(
          failed.task_name in [task.task_name for task in tasks.items] for failed in failed_tasks
        )
      upstream_needs_an_active_git_version: >-
        upstream is None or (
          active_version is not None
          and (active_version.source is None or active_version.source.kind == "git")
        )
      created_first: _in_order(created_at, updated_at)

  DatasetVersion:
    doc: One published state of a dataset.
    fields:
      version: string
      state: DatasetVersionState
      created_at: Timestamp
      task_count:
        type: Count
        doc: Only those that built.
      n_failed_tasks: Count
      manifest: DatasetManifestMetadata | null
      source:
        type: DatasetVersionSource | null
        doc: Null if the server has no usable record of it.

  DatasetManifestMetadata:
    doc: What a version's `dataset.toml` says of it.
    fields:
      name: string
      version: string | null
      description: string
      authors: list[DatasetAuthor]
      keywords: list[string]
      task_count: Count | null
    expects:
      name_has_its_organization: glob(name, "?*/?*")

  DatasetAuthor:
    doc: Someone whom a manifest credits.
    fields:
      name: string
      email: string | null

  DatasetVersionSource:
    doc: Where a version's content came from.
    tag: kind
    union: [GitSource, ArchiveSource, ArchiveUrlSource, HubPackageSource]

  GitSource:
    doc: A commit of a git repository.
    fields:
      kind: Literal["git"]
      git_url: string | null
      ref: string
      commit: string
      path:
        type: string | null
        doc: The folder within the repository, unless it is the top one.
    expects:
      commit_is_a_sha: _is_commit(commit)

  ArchiveSource:
    doc: An uploaded archive.
    fields:
      kind: Literal["archive"]
      digest: string
    expects:
      digest_is_sha256: _is_digest(digest)

  ArchiveUrlSource:
    doc: An archive that the server fetched.
    fields:
      kind: Literal["archive_url"]
      archive_url: string
      digest: string
    expects:
      digest_is_sha256: _is_digest(digest)

  HubPackageSource:
    doc: A package from the hub.
    fields:
      kind: Literal["hub_package"]
      hub_package: string
      digest: string
    expects:
      digest_is_sha256: _is_digest(digest)

  UpstreamStatus:
    doc: How the git ref behind the active version stands now.
    fields:
      git_url:
        type: string | null
        doc: Without any user name or password.
      ref: string
      current_commit: string
      path:
        type: string | null
        doc: The folder within the repository, unless it is the top one.
      latest_commit:
        type: string | null
        doc: Where the last look found the ref, if it succeeded.
      acked_commit:
        type: string | null
        doc: The newest commit that has been made into a version.
      moved:
        type: boolean
        doc: Whether there is something new. Use this rather than compare the commits.
      behind_by:
        type: Count | null
        doc: Reserved.
      checked_at: Timestamp | null
      error:
        type: string | null
        doc: Why the last look failed. While set, `moved` being false proves nothing.
      auto_import: boolean
    expects:
      url_has_no_userinfo: git_url is None or not matches(git_url, "^[^/]*//[^/?#]*@")
      commits_are_shas: >-
        all(
          _is_commit(commit)
          for commit in [current_commit, latest_commit, acked_commit] if commit is not None
        )
      failed_look_finds_no_commit: error is None or latest_commit is None
      sound_look_finds_a_commit: checked_at is None or error is not None or latest_commit is not None
      no_distance_yet: behind_by is None
      pinned_sha_is_not_watched: >-
        not matches(ref, "^[0-9a-fA-F]{40}$")
        or (latest_commit is None and checked_at is None and error is None and not moved)
