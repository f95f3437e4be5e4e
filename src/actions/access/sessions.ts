import { type Actor, LOCAL } from "../../model/access/access.ts";
import { actorOf } from "../../model/access/credential.ts";
import { Refusal } from "../../model/errors.ts";
import { hashToken, newSecret } from "../../model/ids.ts";
import { DAY_MS } from "../../model/times.ts";
import { deleteSession, findSession, insertSession } from "../../store/access/sessions.ts";
import { findCredential } from "../../store/access/tokens.ts";
import type { Db } from "../../store/engine/sql.ts";
import type { Services } from "../services.ts";

export const SESSION_DAYS = 30;

export interface NewSession {
  /** For the browser's cookie. Only its hash is stored. */
  secret: string;
  actor: Actor;
}

/** Who a session or a link acts as: its token as it is now, or the built-in admin where it has none. */
export async function actorBehind(db: Db, tokenId: string | null, now: string): Promise<Actor> {
  return tokenId === null ? LOCAL : actorOf(await findCredential(db, "id", tokenId), now);
}

export async function startSession(
  db: Db,
  actor: Actor,
  now: Date,
  { secret = newSecret(), lastsMs = SESSION_DAYS * DAY_MS }: { secret?: string; lastsMs?: number } = {},
): Promise<NewSession> {
  const expires_at = new Date(now.getTime() + lastsMs).toISOString();
  await insertSession(db, { hash: hashToken(secret), token_id: actor.token_id, expires_at }, now.toISOString());
  return { secret, actor };
}

/** Never cached, so that signing out and revoking hold at once on every node. */
export async function authenticateSession({ store, clock }: Services, secret: string): Promise<Actor> {
  const now = clock().toISOString();
  const session = await findSession(store.db, hashToken(secret));
  if (!session || session.expires_at <= now) throw new Refusal("session_ended", "Your session has ended.");
  return actorBehind(store.db, session.token_id, now);
}

export function endSession({ store }: Services, secret: string): Promise<void> {
  return deleteSession(store.db, hashToken(secret));
}
