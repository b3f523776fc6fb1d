vocabularies:
  Visibility:
    doc: Whether a link opens a job or a check to anyone who has it.
    values: [PRIVATE, LINK]

constants:
  MAX_EMAIL_GRANTS:
    doc: The most people that one check can be shared with.
    value: 50

types:
  JobShareRequest:
    doc: The access to give or to take away, for a job or a check.
    fields:
      link?: {type: boolean, default: false}
      emails?: {type: "list[string]", default: []}
    rules:
      names_a_link_or_an_email:
        holds: link == True or (emails is not None and len(emails) > 0)
        message: set `link`, or give at least one address in `emails`
      emails_are_within_the_limit:
        holds: emails is None or len(emails) <= MAX_EMAIL_GRANTS
        message: give no more addresses than MAX_EMAIL_GRANTS

  JobShares:
    doc: Who else can read a job or a check.
    fields:
      visibility: Visibility
      link: ShareLink
      emails: list[EmailGrant]
    expects:
      visibility_follows_the_link: (visibility == "LINK") == link.enabled
      grants_are_within_the_limit: len(emails) <= MAX_EMAIL_GRANTS
      each_email_comes_once: distinct(grant.email for grant in emails)

  ShareLink:
    doc: The link by which something is shared.
    fields:
      enabled: boolean
      url?: string | null
    expects:
      only_an_enabled_link_has_a_url: enabled == (url is not None)

  EmailGrant:
    doc: Read access for one person.
    fields:
      email: string
      shared_by: string
      created_at: Timestamp
    expects:
      email_is_in_lower_case: not matches(email, "[A-Z]")
