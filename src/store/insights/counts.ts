import { sql } from "drizzle-orm";
import type { lookupCounts, matchCounts } from "../../../db/activity.ts";
import { type Miss, MOST_MISSES } from "../../model/insights/insights.ts";
import type { Db } from "../engine/sql.ts";

/** What one node has counted since it last saved. No key is in a list twice. */
export interface NewCounts {
  lookups: (typeof lookupCounts.$inferSelect)[];
  matches: (typeof matchCounts.$inferSelect)[];
  misses: Miss[];
}

/** Nodes take turns, since two that update the same rows in another order would deadlock. Writes to records do not wait for this lock. */
function withCountsLock(db: Db, work: (tx: Db) => Promise<void>): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('casebook lookup counts'))`);
    await work(tx);
  });
}

export function addCounts(db: Db, { lookups, matches, misses }: NewCounts): Promise<void> {
  return withCountsLock(db, async (tx) => {
    await tx.execute(sql`
      insert into lookup_counts as old
      select * from json_populate_recordset(null::lookup_counts, ${JSON.stringify(lookups)}::text::json)
      on conflict (day, verdict) do update set count = old.count + excluded.count`);
    await tx.execute(sql`
      insert into match_counts as old
      select * from json_populate_recordset(null::match_counts, ${JSON.stringify(matches)}::text::json)
      on conflict (day, problem_id) do update set count = old.count + excluded.count`);
    if (misses.length === 0) return;
    await tx.execute(sql`
      insert into misses as old select * from json_populate_recordset(null::misses, ${JSON.stringify(misses)}::text::json)
      on conflict (id) do update set count = old.count + excluded.count,
        first_seen = least(old.first_seen, excluded.first_seen), last_seen = greatest(old.last_seen, excluded.last_seen)`);
    await tx.execute(sql`
      delete from misses where id in (select id from misses order by count desc, last_seen desc offset ${MOST_MISSES})`);
  });
}

export function deleteOldCounts(db: Db, before: { counts: string; misses: string }): Promise<void> {
  return withCountsLock(db, async (tx) => {
    await tx.execute(sql`delete from lookup_counts where day < ${before.counts}`);
    await tx.execute(sql`delete from match_counts where day < ${before.counts}`);
    await tx.execute(sql`delete from misses where last_seen < ${before.misses}`);
  });
}
