import type { MiddlewareHandler } from "hono";
import { OPERATIONS } from "../../api/operations.ts";
import { LIMITS } from "../../model/limits.ts";
import type { AppEnv } from "../context.ts";
import { isEditor } from "../desk/session.ts";
import { BodyBudget } from "../request/body-budget.ts";

/** Imports are counted apart: only editors send them, and strangers must not be able to keep them out. */
const IMPORT_BYTES = LIMITS.importRequestBytes;
/** An MCP call counts twice: as its message, and as the request that its tool makes. */
const OTHER_BYTES = 2 * LIMITS.encodedLookupBytes;

/** A body counts until the work is done, even if its client has left. */
export function budgetBodies(): MiddlewareHandler<AppEnv> {
  const imports = { left: IMPORT_BYTES };
  const others = { left: OTHER_BYTES };
  return (c, next) => {
    const isImport =
      c.req.path.startsWith(OPERATIONS.importRecords.path) || (c.req.path === "/desk/import" && isEditor(c));
    const budget = new BodyBudget(isImport ? imports : others);
    c.set("bodyBudget", budget);
    return next().finally(() => budget.hold(0));
  };
}
