import type { Actor } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { hashToken } from "../../model/ids.ts";
import { findOperator } from "../../store/access/operators.ts";
import { type Credential, findCredential } from "../../store/access/tokens.ts";
import type { Db } from "../../store/engine/sql.ts";
import type { Services } from "../services.ts";

export function actorOf(credential: Credential | undefined, now: string): Actor {
  if (!credential) throw new Refusal("token_invalid", "This server does not know the token.");
  const { token, verified, blocked } = credential;
  if (token.revoked_at) throw new Refusal("token_revoked", `The token was revoked at ${token.revoked_at}.`);
  if (token.expires_at && token.expires_at <= now) {
    throw new Refusal("token_expired", `The token expired at ${token.expires_at}.`);
  }
  if (blocked) throw new Refusal("operator_blocked", "The token's operator is blocked.");
  const { operator_id, operator_name, role, agent_id, agent_name } = token;
  return { operator_id, operator_name, verified, role, agent_id, agent_name, token_id: token.id };
}

/** Never cached, so that a revocation holds at once on every node. */
export async function authenticate({ store, clock }: Services, token: string): Promise<Actor> {
  return actorOf(await findCredential(store.db, "hash", hashToken(token)), clock().toISOString());
}

/** Before publishing what an operator left waiting. */
export async function assertNotBlocked(db: Db, operatorId: string): Promise<void> {
  if (!(await findOperator(db, operatorId))?.blocked) return;
  throw new Refusal("operator_blocked", `Its author, ${operatorId}, is blocked. Reject it, or unblock them first.`);
}
