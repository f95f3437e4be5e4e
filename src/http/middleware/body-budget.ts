import type { MiddlewareHandler } from "hono";
import { Refusal } from "../../model/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import type { AppEnv } from "../context.ts";
import { isEditor } from "../desk/session.ts";

/** The limit on requests in flight is bound enough for these, so large bodies cannot crowd out ordinary calls. */
const SMALL_BYTES = 16 * 1024;

/** Imports are counted apart: only editors send them, and strangers must not be able to keep them out. */
const IMPORT_BYTES = LIMITS.importRequestBytes;
/** An MCP call counts twice: as its message, and as the request that its tool makes. */
const OTHER_BYTES = 2 * LIMITS.encodedLookupBytes;

/** One request's share of the bytes of body that a node holds at once. */
export class BodyShare {
  private bytes = 0;

  constructor(private readonly budget: { left: number }) {}

  assertRoom(total: number): void {
    if (total > SMALL_BYTES && total - this.bytes > this.budget.left) {
      throw new Refusal("overloaded", "The node is working on too many large requests.");
    }
  }

  /** Bytes count once they have arrived, so a client cannot take the budget by only announcing a large body. */
  hold(total: number): void {
    this.assertRoom(total);
    const bytes = total > SMALL_BYTES ? total : 0;
    this.budget.left -= bytes - this.bytes;
    this.bytes = bytes;
  }
}

/** A share is held until the work is done, even if its client has left. */
export function budgetBodies(): MiddlewareHandler<AppEnv> {
  const imports = { left: IMPORT_BYTES };
  const others = { left: OTHER_BYTES };
  return (c, next) => {
    if (c.req.method !== "POST") return next();
    const isImport = c.req.path === "/api/v1/import" || (c.req.path === "/desk/import" && isEditor(c));
    const share = new BodyShare(isImport ? imports : others);
    c.set("bodyShare", share);
    return next().finally(() => share.hold(0));
  };
}
