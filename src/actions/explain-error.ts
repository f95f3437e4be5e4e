import { Refusal } from "../model/errors.ts";
import { databaseRefusal, driverError } from "../store/engine/errors.ts";

export interface LoggedError {
  name: string;
  code?: string;
  /** Where it was thrown. The message is left out, as it can quote a record or a lookup. */
  frames: string[];
}

/** What the caller is told of an error and, unless it was an expected refusal, what may be logged. */
export function explainError(error: unknown): { refusal: Refusal; logged?: LoggedError } {
  if (error instanceof Refusal) return { refusal: error };
  const { name, code, message, stack = "" } = driverError(error);
  const frames =
    stack
      .replace(message, "")
      .match(/(?<=^ +at ).+/gm)
      ?.slice(0, 8) ?? [];
  const refusal = databaseRefusal(error) ?? new Refusal("internal_error", "The server failed to answer.");
  return { refusal, logged: { name, code, frames } };
}
