import { and, eq, getTableColumns, ne, sql } from "drizzle-orm";
import { tallies } from "../../../db/derived.ts";
import { records, revisions } from "../../../db/schema.ts";
import type { Counts, Result, Support } from "../../model/evidence/evidence.ts";
import { type OnVersion, supportOf } from "../../model/evidence/support.ts";
import type { SolutionEvidence } from "../../model/records/stored.ts";
import { type Db, prepared } from "../engine/sql.ts";
import { isIndependent, OVERALL_RESULT } from "./recount.ts";

export type ResultColumns = Record<Result | `unverified_${Result}`, number>;

export function countsFrom(row: ResultColumns | null): Counts & { unverified: Counts } {
  const counts = (prefix: "" | "unverified_"): Counts => ({
    worked: row?.[`${prefix}worked`] ?? 0,
    partly_worked: row?.[`${prefix}partly_worked`] ?? 0,
    did_not_work: row?.[`${prefix}did_not_work`] ?? 0,
  });
  return { ...counts(""), unverified: counts("unverified_") };
}

export function supportFrom(tally: typeof tallies.$inferSelect | null, claimsExecution: boolean): Support {
  const { unverified, ...verified } = countsFrom(tally);
  return supportOf({ ...verified, independent: tally?.independent ?? 0, unverified }, claimsExecution);
}

const version = sql.placeholder("version");

const standingsQuery = prepared((db) =>
  db
    .select({
      id: records.id,
      problemId: sql<string>`${records.problem_id}`,
      revision: records.current_revision,
      title: records.title,
      status: records.status,
      claims: revisions.claims_execution,
      tally: getTableColumns(tallies),
      onVersion: sql<OnVersion | null>`case when ${version}::text is not null then (
        select json_build_object('worked', count(*) filter (where result = 'worked'),
          'independent', count(*) filter (where result = 'worked' and ${isIndependent(sql`records.id`)}),
          'did_not_work', count(*) filter (where result = 'did_not_work'))
        from (
          select operator_id, ${OVERALL_RESULT} as result from standings
          where record_id = records.id and revision = records.current_revision and version_key = ${version} and verified
          group by operator_id) each_operator join operators p on p.id = operator_id) end`,
    })
    .from(records)
    .innerJoin(revisions, and(eq(revisions.record_id, records.id), eq(revisions.revision, records.current_revision)))
    .leftJoin(tallies, and(eq(tallies.record_id, records.id), eq(tallies.revision, records.current_revision)))
    .where(and(eq(records.problem_id, sql.placeholder("problem")), ne(records.status, "withdrawn")))
    .orderBy(records.position)
    .prepare("solution_standings"),
);

/** A problem's solutions, oldest first, with their evidence overall and on the version with this key. */
export async function loadSolutionEvidence(
  db: Db,
  problem: string,
  versionKey: string | null,
): Promise<SolutionEvidence[]> {
  const found = await standingsQuery(db).execute({ problem, version: versionKey });
  return found.map(({ problemId, claims, tally, onVersion, ...solution }) => ({
    ...solution,
    problem_id: problemId,
    support: supportFrom(tally, claims),
    ...(onVersion && { onVersion }),
  }));
}
