import { and, eq } from "drizzle-orm";
import { identities } from "../../../db/schema.ts";
import type { Db } from "../engine/sql.ts";

type IdentityRow = typeof identities.$inferSelect;

/** The id of the token that stands for this person's sign-in. */
export async function tokenOfIdentity(db: Db, issuer: string, subject: string): Promise<string | undefined> {
  const same = and(eq(identities.issuer, issuer), eq(identities.subject, subject));
  const [identity] = await db.select().from(identities).where(same);
  return identity?.token_id;
}

export async function saveIdentity(tx: Db, identity: IdentityRow): Promise<void> {
  const target = [identities.issuer, identities.subject];
  await tx
    .insert(identities)
    .values(identity)
    .onConflictDoUpdate({ target, set: { token_id: identity.token_id } });
}
