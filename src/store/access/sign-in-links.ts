import { eq, lt } from "drizzle-orm";
import { signInLinks } from "../../../db/sign-in.ts";
import type { Db } from "../engine/sql.ts";

export type LinkRow = typeof signInLinks.$inferSelect;

export async function insertLink(tx: Db, link: Omit<LinkRow, "used_at">): Promise<void> {
  await tx.insert(signInLinks).values(link);
}

export async function findLink(db: Db, hash: string): Promise<LinkRow | undefined> {
  const [link] = await db.select().from(signInLinks).where(eq(signInLinks.hash, hash));
  return link;
}

export async function markLinkUsed(tx: Db, hash: string, used_at: string): Promise<void> {
  await tx.update(signInLinks).set({ used_at }).where(eq(signInLinks.hash, hash));
}

export async function deleteLinksExpiredBefore(tx: Db, time: string): Promise<void> {
  await tx.delete(signInLinks).where(lt(signInLinks.expires_at, time));
}
