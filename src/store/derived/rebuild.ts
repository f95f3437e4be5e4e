import { sql } from "drizzle-orm";
import { storeState } from "../../../db/schema.ts";
import { MATCHER_VERSION } from "../../matching/keys.ts";
import { SEO_POLICY } from "../../model/assessment/seo.ts";
import { type Db, rows } from "../engine/sql.ts";
import { recount } from "../evidence/recount.ts";
import { readState } from "../records/changes.ts";
import { copyToRecords } from "../records/insert.ts";
import { loadRecords } from "../records/load.ts";
import { lockCounter } from "../write/journal.ts";
import { countAgain } from "./record-counts.ts";
import { forgetAll, reindexProblemsOf } from "./search-and-signatures.ts";

/** Raise a part of it when the code that derives those rows changes. */
const INDEX_VERSION = `matcher ${MATCHER_VERSION}, search 1, counts 1, ${SEO_POLICY}`;
const RECORDS_AT_ONCE = 200;

async function* everyId(tx: Db): AsyncGenerator<string[]> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const page: { id: string }[] = await rows(
      tx,
      sql`select id from records where id > ${after} order by id limit ${RECORDS_AT_ONCE}`,
    );
    if (page.length > 0) yield page.map(({ id }) => id);
    after = page.at(-1)?.id;
  }
}

/** Makes every derived row again from revisions and outcomes. The caller holds the counter. */
export async function rebuildDerived(tx: Db): Promise<void> {
  await forgetAll(tx);
  const tried = await rows<{ id: string }>(tx, sql`select distinct record_id as id from outcomes`);
  for (const { id } of tried) await recount(tx, id);
  for await (const ids of everyId(tx)) {
    const records = [...(await loadRecords(tx, ids)).values()];
    await copyToRecords(
      tx,
      records.map(({ state, revision }) => ({
        id: state.id,
        kind: state.kind,
        revision: revision.number,
        content: revision.content,
        publicSafe: revision.public_safe,
      })),
    );
    await countAgain(tx, ids);
    await reindexProblemsOf(tx, new Set(records.filter(({ state }) => !state.problem_id).map(({ state }) => state.id)));
  }
  await tx.update(storeState).set({ index_version: INDEX_VERSION });
}

/** One transaction, so that nodes of the release before read the old rows until the new ones are whole. */
export async function rebuildOutdatedIndex(db: Db): Promise<void> {
  const isCurrent = async (handle: Db): Promise<boolean> => (await readState(handle)).index_version === INDEX_VERSION;
  if (await isCurrent(db)) return;
  await db.transaction(async (tx) => {
    await lockCounter(tx);
    if (!(await isCurrent(tx))) await rebuildDerived(tx);
  });
}
