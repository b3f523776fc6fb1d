"""What each method of a client does, decided once for every language.

`plan` turns a schema's services into data: a `Call` for each method that a client has,
with its arguments in order, how its body is written, which credentials go with it, and
how each response is read. A back end only spells that data, and its runtime carries it
out. For example,

    chat:
      route: POST /chat
      body: Prompt
      returns: {content: {application/json: Reply, text/event-stream: Delta}}

becomes two calls. Both have `Payload("json", "application/json", Prompt)`. `chat` has the
action `Send()` and the result `Reading("2XX", "application/json", "json", Reply)`, and
`chat_stream` has the action `Stream("events", "json", Delta)`.
"""

from .planning import plan
from .requests import file_fields

__all__ = ["file_fields", "plan"]
