import { type SQL, sql } from "drizzle-orm";
import type { outcomeGroups } from "../../../db/derived.ts";
import type { Feedback, Group, Outcome } from "../../model/evidence/evidence.ts";
import { type FeedbackFacts, type OutcomeFacts, shownFeedback, shownOutcome } from "../../model/evidence/items.ts";
import { offsetOf, type PageRequest } from "../../model/pagination.ts";
import { type Db, rows } from "../engine/sql.ts";
import { countsFrom } from "./tallies.ts";

/** One page of `table` over a record, its solutions and its duplicates. Each one's index is read only as far as the page reaches. */
function pageOverFamily(table: SQL, id: string, page: PageRequest, filter: SQL = sql`true`): SQL {
  return sql`(
    select item.* from (
      select ${id}::text as id union all select id from records where problem_id = ${id} and status <> 'withdrawn'
      union all select id from records where merged_into = ${id}) s,
      lateral (
        select * from ${table} where record_id = s.id and ${filter} order by number limit ${page.page * page.limit}) item
    order by item.number offset ${offsetOf(page)} limit ${page.limit})`;
}

const withOperators = (page: SQL): SQL =>
  sql`select i.*, p.verified, p.blocked from ${page} i, lateral (
    select verified, blocked from operators where id = i.operator_id limit 1) p order by i.number`;

export async function pageOfOutcomes(db: Db, id: string, page: PageRequest): Promise<Outcome[]> {
  const found = await rows<OutcomeFacts>(db, withOperators(pageOverFamily(sql`outcomes`, id, page)));
  return found.map((outcome) => shownOutcome(outcome));
}

export async function pageOfFeedback(db: Db, id: string, page: PageRequest): Promise<Feedback[]> {
  const approved = pageOverFamily(sql`feedback`, id, page, sql`review = 'approved'`);
  return (await rows<FeedbackFacts>(db, withOperators(approved))).map(shownFeedback);
}

export async function pageOfGroups(db: Db, id: string, page: PageRequest): Promise<Group[]> {
  const groups = await rows<typeof outcomeGroups.$inferSelect & { latest: number | null }>(
    db,
    sql`select g.*, (select max(revision) from revision_steps where record_id = g.record_id and evidence_revision = g.revision) as latest
      from ${pageOverFamily(sql`outcome_groups`, id, page)} g order by g.number`,
  );
  return groups.map((group) => ({
    solution_id: group.record_id,
    revision: group.latest ?? group.revision,
    environment: group.environment ?? {},
    ...countsFrom(group),
  }));
}
