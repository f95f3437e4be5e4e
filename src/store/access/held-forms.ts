import { and, eq, gt, lte, sql } from "drizzle-orm";
import { heldForms } from "../../../db/sign-in.ts";
import { type Db, rows } from "../engine/sql.ts";

const MOST_BYTES = 32 * 1024 * 1024;
/** Counted for each row, so that the number of small ones is bounded too. */
const ROW_BYTES = 16 * 1024;

/** Anyone can fill this table, so past its limit the largest rows go. Returns whether this one was kept. */
export async function saveHeldForm(db: Db, form: typeof heldForms.$inferInsert, now: string): Promise<boolean> {
  await db.delete(heldForms).where(lte(heldForms.expires_at, now));
  await db.insert(heldForms).values(form).onConflictDoUpdate({ target: heldForms.hash, set: form });
  const dropped = await rows<{ hash: string }>(
    db,
    sql`delete from held_forms where hash in (
      select hash from (
        select hash, sum(octet_length(sealed) + ${ROW_BYTES}) over (order by octet_length(sealed), expires_at desc) as total
        from held_forms) sizes
      where total > ${MOST_BYTES}) returning hash`,
  );
  return !dropped.some(({ hash }) => hash === form.hash);
}

export async function findHeldForm(db: Db, hash: string, now: string): Promise<string | undefined> {
  const [form] = await db
    .select()
    .from(heldForms)
    .where(and(eq(heldForms.hash, hash), gt(heldForms.expires_at, now)));
  return form?.sealed;
}

export async function deleteHeldForm(db: Db, hash: string): Promise<void> {
  await db.delete(heldForms).where(eq(heldForms.hash, hash));
}
