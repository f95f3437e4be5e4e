import { sql } from "drizzle-orm";
import type { PageRequest } from "../../model/pagination.ts";
import type { AttentionList } from "../../model/review/proposal.ts";
import type { Db } from "../engine/sql.ts";
import { countRows, pageSlice, rows } from "../engine/sql.ts";
import { IS_REFUTED, withTally } from "../evidence/tallies.ts";
import { IN_USE } from "../records/list.ts";

/** Records that need an editor, the most pressing reason first. One last renewed before `staleBefore` is stale. */
export async function pageOfAttention(
  db: Db,
  staleBefore: string,
  page: PageRequest,
): Promise<{ total: number; items: AttentionList["results"] }> {
  const from = sql`(
    select r.id, r.kind, r.title, r.position, array_remove(array[
      case when r.reported_outdated then 'reported_outdated' end,
      case when ${IS_REFUTED} then 'refuted' end,
      case when left(greatest(r.stated_review, r.reviewed_at, r.reproduced_at), 10) < ${staleBefore} then 'stale' end,
      case when r.kind = 'problem' and r.solution_count = 0 then 'no_solution' end], null) as reasons
    from records r ${withTally(sql`r.id`, sql`r.current_revision`)}
    where ${IN_USE} and r.status <> 'superseded') flagged where cardinality(reasons) > 0`;
  const items = await rows<AttentionList["results"][number]>(
    db,
    sql`select id, kind, title, to_json(reasons) as reasons from ${from}
      order by array_position('{reported_outdated,refuted,stale,no_solution}', reasons[1]), position ${pageSlice(page)}`,
  );
  return { total: await countRows(db, from), items };
}
