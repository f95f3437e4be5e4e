import { eq, type SQL, sql } from "drizzle-orm";
import { feedback, outcomes, proposals, suppressedHashes } from "../../../db/schema.ts";
import type { Content } from "../../model/records/content.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Proposal } from "../../model/review/proposal.ts";
import { type Db, rows, textArray } from "../engine/sql.ts";
import { type Item, isOutcome } from "../evidence/items.ts";

export async function suppressedAmong(db: Db, hashes: string[]): Promise<Set<string>> {
  if (hashes.length === 0) return new Set();
  const found = await rows<{ hash: string }>(
    db,
    sql`select hash from suppressed_hashes where hash = any(${textArray(hashes)})`,
  );
  return new Set(found.map(({ hash }) => hash));
}

export async function anySuppressed(db: Db): Promise<boolean> {
  return (await db.select().from(suppressedHashes).limit(1)).length > 0;
}

export async function rememberHashes(tx: Db, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  await tx
    .insert(suppressedHashes)
    .values(hashes.map((hash) => ({ hash })))
    .onConflictDoNothing();
}

/** An editor's reason may quote the proposal, and the receipt of the decision repeats it. */
const forgetReasons = (proposalIds: SQL): SQL => sql`
  update receipts set reply = jsonb_set(reply::jsonb, '{reason}', 'null', false)::json
  where reply->>'id' = any(${proposalIds})`;

/** The history entry must be written first. The author's operator stays, since independence depends on it. */
export async function eraseRevision(tx: Db, id: string, revision: number, at: string): Promise<void> {
  const which = sql`record_id = ${id} and revision = ${revision}`;
  await tx.execute(sql`
    update revisions set title = '', body = '', language = '', product = null, provenance = '{}', data = '{}',
      sources = '[]', warnings = '[]', suppressed_at = ${at},
      author = json_strip_nulls(json_build_object('operator_id', author->'operator_id', 'operator_name', author->'operator_name'))
    where ${which}`);
  await tx.execute(sql`delete from unsafe_revisions where ${which}`);
  await tx.execute(sql`update changes set summary = null where ${which} and event in ('created', 'revised')`);
  await tx.execute(sql`
    with source as (
      update proposals set reason = null where published_id = ${id} and published_revision = ${revision} returning id)
    ${forgetReasons(sql`array(select id from source)`)}`);
  // A product that no problem names any more may have been named by this revision alone.
  await tx.execute(sql`delete from product_counts where problems = 0`);
  // Of a record's text, a stored reply holds only the titles of likely duplicates.
  await tx.execute(sql`
    update receipts set reply = jsonb_set(reply::jsonb, '{duplicates}', '[]')::json
    where reply::jsonb->'duplicates' @> ${JSON.stringify([{ id }])}::text::jsonb`);
}

/** The proposals that still hold their text and that are for this record, or could have become it. */
export function proposalsAbout(
  db: Db,
  { id, problem_id }: RecordState,
  title: string,
): Promise<Pick<Proposal, "id" | "target" | "input">[]> {
  return db
    .select({ id: proposals.id, target: proposals.target, input: proposals.input })
    .from(proposals)
    .where(sql`input is not null
      and (coalesce(target, input->>'id') in (${id}, ${problem_id ?? id}) or input->>'title' = ${title}
        or input::jsonb->'children' @> ${JSON.stringify([{ title }])}::text::jsonb)`);
}

export async function eraseProposals(tx: Db, ids: string[], at: string): Promise<void> {
  await tx.execute(sql`
    update proposals set input = null, state = 'rejected', decided_at = coalesce(decided_at, ${at}),
      reason = 'It repeats, or is based on, a revision that was suppressed.'
    where id = any(${textArray(ids)})`);
  await tx.execute(forgetReasons(textArray(ids)));
}

export async function eraseItem(tx: Db, item: Item, at: string): Promise<void> {
  const erased = { note: null, suppressed_at: at };
  if (isOutcome(item))
    await tx
      .update(outcomes)
      .set({ ...erased, environment: {} })
      .where(eq(outcomes.id, item.id));
  else
    await tx
      .update(feedback)
      .set({ ...erased, url: null })
      .where(eq(feedback.id, item.id));
  await tx.execute(sql`
    update receipts set reply = (reply::jsonb - 'note' - 'url' || ${JSON.stringify({ withheld: "suppressed", ...(isOutcome(item) && { environment: {} }) })}::text::jsonb)::json
    where reply->>'id' = ${item.id}`);
}

export function oldRevisionsOfSolutions(
  db: Db,
  problemId: string,
): Promise<({ id: string; revision: number } & Pick<Content, "product" | "sources">)[]> {
  return rows(
    db,
    sql`select s.id, v.revision, v.product, v.sources from records s join revisions v on v.record_id = s.id
      where s.problem_id = ${problemId} and v.revision < s.current_revision and v.suppressed_at is null order by 1, 2`,
  );
}
