import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { normaliseEnvironment } from "../../model/evidence/environment.ts";
import { Result } from "../../model/evidence/evidence.ts";
import type { Db } from "../engine/sql.ts";
import { rows } from "../engine/sql.ts";
import { evidenceRevision, isIndependent } from "./steps.ts";

/** An operator whose environments disagree counts as one partial result. */
export const OVERALL_RESULT = sql`case when min(result) <> max(result) then 'partly_worked' else min(result) end`;

/** Sets the time of the latest independent success that its operator has not since taken back. */
export async function dateReproduction(tx: Db, solutionId: string): Promise<void> {
  await tx.execute(sql`
    update tallies t set reproduced_at = (
      select s.reported_at from standings s join operators p on p.id = s.operator_id
      where s.record_id = t.record_id and s.revision = t.revision and s.result = 'worked' and s.verified
        and ${isIndependent(sql`${solutionId}`)}
      order by s.reported_at desc limit 1)
    where t.record_id = ${solutionId}`);
}

export const COUNT_COLUMNS = [...Result.options, ...Result.options.map((result) => `unverified_${result}`)];
const COLUMNS = sql.raw(COUNT_COLUMNS.join(", "));
function countsOf(condition: string): SQL {
  const counts = COUNT_COLUMNS.map((name) => {
    const result = name.replace("unverified_", "");
    return `count(*) filter (where ${condition} and verified = ${result === name} and result = '${result}')`;
  });
  return sql.raw(counts.join(", "));
}

/** Each environment that was reported, as sent and normalised. */
async function environmentsOf(tx: Db, solutionId: string): Promise<SQL> {
  const reported = await rows<{ sent: string }>(
    tx,
    sql`select distinct environment::text as sent from outcomes where record_id = ${solutionId}`,
  );
  const normal = reported.map(({ sent }) => ({ sent, ...normaliseEnvironment(JSON.parse(sent)) }));
  return sql`json_to_recordset(${JSON.stringify(normal)}::text::json)
    as e(sent text, environment json, environment_key text, product_key text, version_key text)`;
}

/** Counts a solution's outcomes from the start. Needed when who counts has changed; a new outcome only adds to the counts. */
export async function recount(tx: Db, solutionId: string): Promise<void> {
  const id = sql`${solutionId}::text`;
  for (const table of ["standings", "outcome_groups", "tallies"]) {
    await tx.execute(sql`delete from ${sql.identifier(table)} where record_id = ${id}`);
  }
  const revision = evidenceRevision(id, sql`o.revision`);
  // A full join is never planned as a nested loop, which would be quadratic while the statistics are stale.
  await tx.execute(sql`
    with counted as (
      select ${revision} as revision, o.operator_id, o.number, o.result, o.created_at, o.review, p.verified,
        o.environment::text as sent
      from outcomes o, lateral (select * from operators where id = o.operator_id limit 1) p
      where o.record_id = ${id} and not o.discounted and not p.blocked and (o.review = 'approved' or not p.verified)),
    keyed as (select * from counted full join ${await environmentsOf(tx, solutionId)} using (sent)),
    ranked as (
      select *, row_number() over (partition by revision, operator_id, environment_key order by number desc) = 1 as is_latest
      from keyed where number is not null),
    latest as (
      insert into standings (record_id, revision, operator_id, environment_key, product_key, version_key, verified, result, reported_at)
      select ${id}, revision, operator_id, environment_key, product_key, version_key, verified, result, created_at
      from ranked where is_latest)
    insert into outcome_groups (record_id, revision, environment_key, environment, number, ${COLUMNS})
    select ${id}, revision, environment_key,
      (array_agg(environment order by number) filter (where review = 'approved'))[1], min(number), ${countsOf("is_latest")}
    from ranked group by revision, environment_key`);

  await tx.execute(sql`
    with reporters as (
      select revision, operator_id, sum(reported) as reported, ${OVERALL_RESULT} as result from (
        select ${revision} as revision, o.operator_id, 1 as reported, null as result from outcomes o where o.record_id = ${id}
        union all select revision, operator_id, 0, result from standings where record_id = ${id}) both_kinds
      group by revision, operator_id),
    judged as (
      select r.*, p.verified, p.verified and ${isIndependent(id)} as independent
      from reporters r, lateral (select * from operators where id = r.operator_id limit 1) p)
    insert into tallies (record_id, revision, ${COLUMNS}, independent, independent_partly, outcome_count, group_count)
    select ${id}, revision, ${countsOf("true")}, count(*) filter (where independent and result = 'worked'),
      count(*) filter (where independent and result = 'partly_worked'), sum(reported),
      (select count(*) from outcome_groups g where g.record_id = ${id} and g.revision = judged.revision)
    from judged group by revision`);
  await dateReproduction(tx, solutionId);
}
