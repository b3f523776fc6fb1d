/**
 * The plain ways to carry out a call.
 *
 * A generated method describes its call as an `Operation`. `prepare` validates that and spells
 * the request, `open` sends it with its credentials, and `read` decodes the response. Pages,
 * polls, streams, uploads and downloads put the same three steps together in their own ways.
 */

import type { Operation } from "./operations.js";
import { fill, prepare } from "./requests.js";
import { blaming, result } from "./responses.js";
import { read } from "./results.js";
import type { Session } from "./settings.js";
import { open } from "./transport.js";

/** `convert` is the function of an extension, which makes the result from the response's data. */
export async function send<T>(
  session: Session,
  operation: Operation & { convert?: (data: any) => T },
): Promise<T> {
  const response = await open(session, prepare(operation, session.prefix));
  const data = await read(session, response, operation);
  const { convert } = operation;
  return result(session, response, convert ? blaming(response, () => convert(data)) : data);
}

/** For a service whose routes hang off this path. */
export function bind(session: Session, route: Pick<Operation, "path" | "parameters">): Session {
  return { ...session, prefix: session.prefix + fill(route.path, route.parameters) };
}
