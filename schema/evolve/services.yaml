services:
  connection:
    base_url: https://dashboard.evolvingmachines.ai
    base_url_env: EVOLVE_DASHBOARD_URL
    api_key_env: EVOLVE_API_KEY
    errors:
      param: error.param
      details: error.details
      retry_after_sec: error.retryAfterSec
      request_id: [error.request_id, error.requestId]

  Checks:
    doc: Reviews of the quality of tasks. A check holds one task check for each task.
    extension: {python: extension.py, typescript: extension.ts}
    methods:
      create:
        doc: Start a check of a local directory or of a published dataset (name@version).
        route: POST /api/checks
        body: CheckConfigInput
        returns: Check
        options: CreateCheckInput
        upload:
          body_part: config
          sources:
            directory: {kind: directory, part: archive}
            dataset: text
          skip: [.git, .venv, .DS_Store]

      get:
        doc: A check as it stands now.
        route: GET /api/checks/{check_id}
        returns: Check

      list:
        doc: The checks that the caller can see, from the newest on.
        route: GET /api/checks
        query:
          limit?: {type: "integer(minimum=1, maximum=200)", default: 50}
          cursor?: {type: string, doc: Where an earlier page has ended.}
          scope?: {type: JobListScope, default: my}
          status?: {type: "list[CheckStatus]", style: comma}
          dataset?: {type: string, doc: "A name, or name@version."}
        returns: Page[Check]
        options: ListChecksOptions
        pages: {items: items, next: nextCursor, cursor: cursor, handle: CheckList}

      defaults:
        doc: The policy that `create` falls back on.
        route: GET /api/checks/defaults
        returns: CheckDefaults

      watch:
        doc: Wait for a check to complete. Some of its task checks may have failed.
        route: GET /api/checks/{check_id}
        returns: Check
        options: WatchCheckOptions
        poll:
          until: {status: [completed]}
          progress: [results.task_name, results.status]

      task:
        doc: One task check as it stands now.
        route: GET /api/traces/trials/{task_check_id}/artifacts?what=task-check
        returns: StoredTaskCheck
        result: TaskCheck

      transcript:
        doc: What one checker did.
        route: GET /api/traces/trials/{task_check_id}/events
        query:
          since?: {type: Count, default: 0, doc: How many events to skip.}
        returns: TraceFeed
        result: TaskCheckTranscript
        options: AnalysisTranscriptOptions

      artifact:
        doc: A checker's output, or the files of its home by path. Null if none was kept.
        route: GET /api/traces/trials/{task_check_id}/artifacts
        query:
          what: {type: AnalysisArtifactStream, argument: stream}
        returns: StoredArtifact
        result: string | map[string] | null
        overloads:
          - when: {what: 'Literal["trace-stdout", "trace-stderr"]'}
            result: string | null
          - when: {what: 'Literal["agent-home"]'}
            result: map[string] | null

      download:
        doc: The archive of a check or of a task check, once it has settled.
        route: GET /api/checks/{id}/download
        options: DownloadJobOptions
        download: {filename: "check-{id}.tar.gz", sha256_header: x-package-sha256}

      task_filesystem:
        doc: The sandbox of one checker.
        bind:
          service: RunFilesystem
          path: /api/checks/{check_id}/tasks/{task_check_id}

      share:
        doc: Let others read a check, by link or by invitation.
        route: POST /api/checks/{id}/share
        body: {type: JobShareRequest, spread: true}
        returns: JobShares

      unshare:
        doc: Take back the link, or some people's access.
        route: POST /api/checks/{id}/unshare
        body: {type: JobShareRequest, spread: true}
        returns: JobShares

      shares:
        doc: Who else can read a check. Only its creator may ask.
        route: GET /api/checks/{id}/shares
        returns: JobShares

  RunFilesystem:
    doc: The files, logs and processes of one run's sandbox.
    methods:
      status:
        doc: Whether the files can be read, and from where.
        route: GET /filesystem
        returns: FilesystemStatus

      list:
        doc: One page of a directory's entries.
        route: GET /filesystem/files
        query:
          path: {type: string, default: /}
          source?: {type: FilesystemSource, doc: Which files to read.}
          cursor?: {type: string, doc: Where an earlier page has ended.}
          limit?: {type: "integer(minimum=1)", doc: The most items to return.}
        returns: FilesystemListing

      read:
        doc: A file's bytes, or some of them.
        route: GET /filesystem/files/{path*}
        query:
          source?: {type: FilesystemSource, doc: Which files to read.}
        download: {ranges: true}

      search:
        doc: The lines that match, in the files under a path.
        route: GET /filesystem/search
        query:
          q: string
          path: {type: string, default: /}
          regex: {type: boolean, default: false}
          limit?: {type: "integer(minimum=1)", doc: The most items to return.}
          source?: {type: FilesystemSource, doc: Which files to read.}
        returns: FilesystemSearchResult

      changes:
        doc: One page of the files that the run touched.
        route: GET /filesystem/changes
        query:
          source?: {type: FilesystemSource, doc: Which files to read.}
          phase?: Literal["setup", "agent", "verifier", "all"]
          cursor?: {type: string, doc: Where an earlier page has ended.}
          limit?: {type: "integer(minimum=1)", doc: The most items to return.}
        returns: FilesystemChanges

      archive:
        doc: Everything under a path, as one archive.
        route: GET /filesystem/archive
        query:
          path: {type: string, default: /}
          source?: {type: FilesystemSource, doc: Which files to read.}
        download: {filename: filesystem.tar.gz, sha256_header: x-package-sha256}

      watch:
        doc: Ask the sandbox to report changes under some paths.
        route: POST /filesystem/watch
        body: {type: FilesystemWatchRequest, spread: true}
        returns: FilesystemWatchResult

      events:
        doc: The changes that `watch` has asked for, as they happen.
        route: GET /filesystem/events
        header:
          Last-Event-ID?: {type: string, argument: last_event_id, doc: Where to resume.}
        returns: {type: SandboxFrame, media: text/event-stream, event: SandboxFrame}

      logs:
        doc: One page of a log.
        route: GET /logs
        query:
          stream: SandboxLogStream
          cursor?: {type: string, doc: Where an earlier page has ended.}
          limit?: {type: "integer(minimum=1)", doc: The most items to return.}
        returns: SandboxLogLines

      log_events:
        doc: The logs, as they are written.
        route: GET /logs/events
        header:
          Last-Event-ID?: {type: string, argument: last_event_id, doc: Where to resume.}
        returns: {type: SandboxFrame, media: text/event-stream, event: SandboxFrame}

      procs:
        doc: The process table of a live sandbox.
        route: GET /procs
        returns: SandboxProcs

vocabularies:
  FilesystemState:
    doc: What there is of a sandbox's files.
    values: [live, captured, none, capturing]
  FilesystemSource:
    doc: The running sandbox, or the copy that was kept of it.
    values: [live, capture]
  SandboxLogStream:
    doc: One of a sandbox's logs.
    values: [agent, verifier, setup, system, metrics]

types:
  StoredTaskCheck:
    doc: The response that `task` unwraps.
    typed_dict: true
    fields:
      task_check: TaskCheck

  StoredArtifact:
    doc: The response that `artifact` unwraps.
    typed_dict: true
    fields:
      log?: string | null
      files?: map[string] | null

  TraceFeed:
    doc: The response that `transcript` makes a TaskCheckTranscript of.
    typed_dict: true
    fields:
      session: map[any]
      events: list[map[any]]
      total: Count
      gatewayCalls?: {type: "list[map[any]] | null", python: gateway_calls}
      storedAt?: {type: "list[Timestamp] | null", python: stored_at}

  FilesystemStatus:
    doc: Where a run's files can be read from.
    fields:
      state: FilesystemState
      box: FilesystemBox | null
      watcher: string | null
      root: string
      work_dir: string
      capture: FilesystemCapture | null

  FilesystemBox:
    doc: A sandbox that is running.
    fields:
      provider: string
      id: string
      role: string
      since: Timestamp

  FilesystemCapture:
    doc: The copy that was kept of a sandbox's files.
    fields:
      id: string
      at: Timestamp | null
      phase: string
      entries: Count
      changed_files: Count
      changed_bytes: Count
      status: string
      left_out: list[string]
      failure_reason?: string | null

  FilesystemListing:
    doc: One page of a directory.
    fields:
      path: string
      source: FilesystemSource
      entries: list[FilesystemEntry]
      next_cursor: string | null
      ms: Count

  FilesystemEntry:
    doc: One name in a directory.
    fields:
      name: string
      type: string
      size: Count
      mtime: Timestamp
      mode: string
      owner: string
      changed: string | null
      phase: string | null
      captured?: boolean | null
      left_out?: string | null
      target?: string | null

  FilesystemSearchResult:
    doc: What a search found.
    fields:
      hits: list[FilesystemSearchHit]
      truncated: boolean
      scope: string
      source: FilesystemSource
      ms: Count
      image_files_excluded?: boolean

  FilesystemSearchHit:
    doc: One line that matches.
    fields:
      path: string
      line: Count
      snippet: string

  FilesystemChanges:
    doc: One page of the files that a run touched.
    fields:
      source: FilesystemSource
      total: Count
      changed_bytes: Count
      items: list[FilesystemChange]
      next_cursor: string | null

  FilesystemChange:
    doc: One file that a run touched.
    fields:
      path: string
      type: string
      changed: string
      phase: string
      size: Count
      mtime: Timestamp
      left_out?: string | null

  FilesystemWatchRequest:
    doc: The paths to report changes under.
    fields:
      paths: list[string]

  FilesystemWatchResult:
    doc: The paths that are watched, and how.
    fields:
      watcher: Literal["native", "poll"]
      paths: list[string]

  SandboxLogLines:
    doc: One page of a log.
    fields:
      stream: SandboxLogStream
      lines: list[SandboxLogLine]
      next_cursor: string | null
      reason?: string | null

  SandboxLogLine:
    doc: One line of a log.
    fields:
      seq: Count
      t: Timestamp | null
      fd: string
      line: string

  SandboxFrame:
    doc: One server-sent event of a sandbox. The vendor does not say what its data holds.
    fields:
      event: string
      id: string | null
      data: any

  SandboxProcs:
    doc: A process table, as text.
    fields:
      text: string
      ms: Count
