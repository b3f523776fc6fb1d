wiresmith: 1
name: evolve_api
version: 0.0.66
doc: The data of Evolve's hosted evaluations.

naming:
  wire: snake_case
  exceptions:
    byStatus: by_status
    hasMore: has_more
    nextCursor: next_cursor
    taskMatrix: task_matrix

vocabularies:
  EvalSandboxProvider:
    doc: A service that hosts sandboxes.
    values: [e2b, daytona, modal]
  JobListScope:
    doc: Whose jobs or checks a listing covers.
    list: JOB_LIST_SCOPES
    values: [my, shared, org]

types:
  Count:
    doc: A number of things.
    type: integer(minimum=0)
  Usd:
    doc: An amount in US dollars.
    type: number(minimum=0)
  Seconds:
    doc: A length of time.
    type: number(minimum=0)
  Timestamp:
    doc: A moment in ISO 8601, kept as the server wrote it.
    type: string(format="date-time")

  Page[T]:
    doc: One stretch of a listing.
    fields:
      items: list[T]
      nextCursor:
        type: string | null
        doc: The `cursor` that fetches the following page, if there is one.
      hasMore: boolean
    expects:
      more_pages_have_a_cursor: hasMore == (nextCursor is not None)

functions:
  _at_most:
    doc: Whether a share is within its whole, as far as both are known.
    params: {share: number | null, whole: number | null}
    returns: boolean
    body: share is None or whole is None or share <= whole or close(share, whole)
  _in_order:
    doc: Whether two moments are in order, as far as both are known.
    params: {earlier: Timestamp | null, later: Timestamp | null}
    returns: boolean
    body: earlier is None or later is None or instant(earlier) <= instant(later)
  _is_digest:
    params: {text: string}
    returns: boolean
    body: matches(text, "^sha256:[0-9a-fA-F]{64}$")
  _is_commit:
    params: {text: string}
    returns: boolean
    body: matches(text, "^[0-9a-fA-F]{7,64}$")
  _is_uuid:
    params: {text: string}
    returns: boolean
    body: matches(text, "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$")
  _is_pinned:
    doc: Whether a dataset is written as name@version.
    params: {ref: string}
    returns: boolean
    body: glob(ref, "?*@?*")
