import { DrizzleQueryError } from "drizzle-orm";
import { Refusal } from "../../model/errors.ts";

/** The driver's own error. Drizzle's wrapper is never shown or logged, as its message holds the parameters. */
export function driverError(error: unknown): Error & { code?: string } {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  return cause instanceof Error ? cause : new Error("Something other than an Error was thrown");
}

// SQLSTATE classes for connection, login, resources and shutdown; a replica's conflict; the driver's and the socket's.
const UNAVAILABLE =
  /^(08|28|53|57|3D000|25P03|40001|CONNECT|QUERY_TIMEOUT|CANCEL_UNANSWERED|TLS_|ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)/;

export const isReadOnlyError = (error: unknown): boolean => driverError(error).code === "25006";

/** What to tell a caller when the database, and not this program, is why the request failed. */
export function databaseRefusal(error: unknown): Refusal | undefined {
  const code = String(driverError(error).code);
  if (isReadOnlyError(error))
    return new Refusal("read_only", "This node cannot write, because its database is read-only.");
  if (code === "QUEUE_TIMEOUT") return new Refusal("overloaded", "Every database connection is busy.");
  if (code === "55P03") return new Refusal("overloaded", "Another write is taking long, and this one was not made.");
  return UNAVAILABLE.test(code) ? new Refusal("database_unavailable", "The database cannot be reached.") : undefined;
}

/** A value of the wrong form, or one that breaks a constraint. */
export function isDataError(error: unknown): boolean {
  return /^2[23]...$/.test(String(driverError(error).code));
}
