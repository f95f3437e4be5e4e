import { type SQL, sql } from "drizzle-orm";
import { Result } from "../../model/evidence/evidence.ts";
import { type Db, rows } from "../engine/sql.ts";

const MANY_STANDINGS = 1000;

/** An operator whose environments disagree counts as one partial result. */
export const OVERALL_RESULT = sql`case when min(result) = max(result) then min(result) else 'partly_worked' end`;

/**
 * Whether operator `p` submitted no revision of the solution, and is named as the author of none. Only an
 * imported author is known by name: anyone can join under the name of an operator whom they want to discredit.
 */
export function isIndependent(solutionId: string | SQL): SQL {
  return sql`not exists (
    select from revisions v where v.record_id = ${solutionId}
      and (p.id in (v.submitted_by, v.author->>'operator_id')
        or v.by_import and lower(p.name) in (lower(v.author->>'operator_name'), lower(v.author->>'operator_id'))))`;
}

/** Sets the time of the latest independent success that its operator has not since taken back. */
export async function dateReproduction(tx: Db, solutionId: string): Promise<void> {
  await tx.execute(sql`
    update tallies t set reproduced_at = case when exists (
      select from standings s join operators p on p.id = s.operator_id
      where s.record_id = ${solutionId} and s.revision = t.revision and s.result = 'worked' and s.verified
        and ${isIndependent(solutionId)}) then (
      select o.created_at from outcomes o join operators p on p.id = o.operator_id
      where o.record_id = ${solutionId} and o.revision = t.revision and o.result = 'worked' and not o.discounted
        and p.verified and ${isIndependent(solutionId)} and 'worked' = (
          select result from standings s where (s.record_id, s.revision, s.operator_id, s.environment_key)
            = (o.record_id, o.revision, o.operator_id, o.environment_key))
      order by o.number desc limit 1) end
    where t.record_id = ${solutionId}`);
}

const NAMES = [...Result.options, ...Result.options.map((result) => `unverified_${result}`)];
const COLUMNS = sql.raw(NAMES.join(", "));
const COUNTED = sql.raw(
  NAMES.map((name) => {
    const result = name.replace("unverified_", "");
    return `count(*) filter (where verified = ${result === name} and result = '${result}') as ${name}`;
  }).join(", "),
);

/** Counts a solution's outcomes from the start. Needed when who counts has changed; a new outcome only adds to the counts. */
export async function recount(tx: Db, solutionId: string): Promise<void> {
  for (const table of ["standings", "outcome_groups", "tallies"]) {
    await tx.execute(sql`delete from ${sql.identifier(table)} where record_id = ${solutionId}`);
  }
  const counted = sql`outcomes o join operators p on p.id = o.operator_id
    where o.record_id = ${solutionId} and not o.discounted and not p.blocked`;
  await tx.execute(sql`
    insert into standings (record_id, revision, operator_id, environment_key, version_key, verified, result)
    select distinct on (revision, operator_id, environment_key)
      record_id, revision, operator_id, environment_key, version_key, verified, result
    from ${counted} order by revision, operator_id, environment_key, number desc`);
  // Until the planner hears of these rows it takes them for one, and the next statements take quadratic time.
  const many = await rows(
    tx,
    sql`select 1 from standings where record_id = ${solutionId} offset ${MANY_STANDINGS} limit 1`,
  );
  if (many.length > 0) await tx.execute(sql`analyze standings, outcomes`);
  await tx.execute(sql`
    insert into outcome_groups (record_id, revision, environment_key, environment, number, ${COLUMNS})
    select ${solutionId}, revision, environment_key, environment, number, ${COLUMNS}
    from (
      select revision, environment_key, min(number) as number,
        (array_agg(normal_environment order by number) filter (where review = 'approved'))[1] as environment
      from ${counted} group by revision, environment_key) named
    join (
      select revision, environment_key, ${COUNTED} from standings where record_id = ${solutionId}
      group by revision, environment_key) counts using (revision, environment_key)`);
  await tx.execute(sql`
    with reporters as (
      select revision, verified, verified and ${isIndependent(solutionId)} as independent, result, reported
      from (
        select o.revision, o.operator_id, count(*) as reported,
          (select ${OVERALL_RESULT} from standings s
            where (s.record_id, s.revision, s.operator_id) = (${solutionId}, o.revision, o.operator_id)
            group by s.operator_id) as result
        from outcomes o where o.record_id = ${solutionId} group by o.revision, o.operator_id) each_operator
      join operators p on p.id = operator_id)
    insert into tallies (record_id, revision, ${COLUMNS}, independent, outcome_count, group_count)
    select ${solutionId}, revision, ${COUNTED}, count(*) filter (where independent and result = 'worked'), sum(reported),
      (select count(*) from outcome_groups g where g.record_id = ${solutionId} and g.revision = reporters.revision)
    from reporters group by revision`);
  await dateReproduction(tx, solutionId);
}
