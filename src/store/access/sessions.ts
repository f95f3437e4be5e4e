import { eq, inArray, isNull, lte, or, type SQL } from "drizzle-orm";
import { tokens } from "../../../db/schema.ts";
import { sessions } from "../../../db/sign-in.ts";
import { LOCAL } from "../../model/access/access.ts";
import type { Db } from "../engine/sql.ts";

export type SessionRow = typeof sessions.$inferSelect;

export async function insertSession(db: Db, session: SessionRow, now: string): Promise<void> {
  await db.delete(sessions).where(lte(sessions.expires_at, now));
  await db.insert(sessions).values(session);
}

export async function findSession(db: Db, hash: string): Promise<SessionRow | undefined> {
  const [session] = await db.select().from(sessions).where(eq(sessions.hash, hash));
  return session;
}

export async function deleteSession(db: Db, hash: string): Promise<void> {
  await db.delete(sessions).where(eq(sessions.hash, hash));
}

export async function deleteSessionsOf(db: Db, operatorId: string): Promise<void> {
  const owned = db.select({ id: tokens.id }).from(tokens).where(eq(tokens.operator_id, operatorId));
  const builtIn: SQL | undefined = operatorId === LOCAL.operator_id ? isNull(sessions.token_id) : undefined;
  await db.delete(sessions).where(or(inArray(sessions.token_id, owned), builtIn));
}
