import { type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { outcomeGroups, standings, tallies } from "../../../db/derived.ts";
import { outcomes } from "../../../db/schema.ts";
import type { Result } from "../../model/evidence/evidence.ts";
import { type Db, rows } from "../engine/sql.ts";
import { dateReproduction, isIndependent } from "./recount.ts";

export type OutcomeRow = typeof outcomes.$inferSelect;

interface Before {
  verified: boolean;
  independent: boolean;
  has_group: boolean;
  here: Result | null;
  overall: Result | null;
}

/** Two index probes, however many environments the operator has reported. */
function overallResult({ record_id, revision, operator_id }: OutcomeRow): SQL {
  return sql`(
    select case when min(result) <> max(result) then 'partly_worked' else min(result) end from standings
    where record_id = ${record_id} and revision = ${revision} and operator_id = ${operator_id})`;
}

async function readBefore(tx: Db, outcome: OutcomeRow): Promise<Before> {
  const { record_id, revision, operator_id, environment_key } = outcome;
  const place = sql`record_id = ${record_id} and revision = ${revision} and environment_key = ${environment_key}`;
  const [before] = await rows<Before>(
    tx,
    sql`
      select p.verified, p.verified and ${isIndependent(record_id)} as independent,
        exists (select from outcome_groups where ${place}) as has_group,
        (select result from standings where ${place} and operator_id = p.id) as here,
        ${overallResult(outcome)} as overall
      from operators p where p.id = ${operator_id}`,
  );
  if (!before) throw new Error("an outcome has no operator");
  return before;
}

/** The change to each count when one operator moves between two results. */
function move(from: Result | null, to: Result | null, verified: boolean): Record<string, number> {
  const column = (result: Result): string => (verified ? result : `unverified_${result}`);
  return from === to ? {} : { ...(from && { [column(from)]: -1 }), ...(to && { [column(to)]: 1 }) };
}

function added(table: PgTable, changes: Record<string, number>): Record<string, SQL> {
  return Object.fromEntries(
    Object.entries(changes).map(([column, change]) => [column, sql`${table}.${sql.identifier(column)} + ${change}`]),
  );
}

async function addToTally(
  tx: Db,
  outcome: OutcomeRow,
  counts: Record<string, number>,
  reproduced: boolean,
): Promise<void> {
  const changes = { ...counts, outcome_count: 1 };
  const renewed = reproduced ? { reproduced_at: outcome.created_at } : {};
  await tx
    .insert(tallies)
    .values({ record_id: outcome.record_id, revision: outcome.revision, ...changes, ...renewed })
    .onConflictDoUpdate({
      target: [tallies.record_id, tallies.revision],
      set: { ...added(tallies, changes), ...renewed },
    });
}

async function addToGroup(tx: Db, outcome: OutcomeRow, before: Before): Promise<void> {
  const { record_id, revision, environment_key, number } = outcome;
  const changes = move(before.here, outcome.result, before.verified);
  const environment = outcome.review === "approved" ? outcome.normal_environment : null;
  await tx
    .insert(outcomeGroups)
    .values({ record_id, revision, environment_key, number, environment, ...changes })
    .onConflictDoUpdate({
      target: [outcomeGroups.record_id, outcomeGroups.revision, outcomeGroups.environment_key],
      set: {
        ...added(outcomeGroups, changes),
        environment: sql`coalesce(outcome_groups.environment, excluded.environment)`,
      },
    });
}

/** Stores an outcome and moves its operator in the counts. The work does not grow with the outcomes before it. */
export async function insertOutcome(tx: Db, outcome: OutcomeRow): Promise<void> {
  await tx.insert(outcomes).values(outcome);
  if (outcome.discounted) return addToTally(tx, outcome, {}, false);
  const { record_id, revision, operator_id, environment_key, version_key, result } = outcome;
  const before = await readBefore(tx, outcome);
  await tx
    .insert(standings)
    .values({ record_id, revision, operator_id, environment_key, version_key, verified: before.verified, result })
    .onConflictDoUpdate({
      target: [standings.record_id, standings.revision, standings.operator_id, standings.environment_key],
      set: { result },
    });
  await addToGroup(tx, outcome, before);
  const [after] = await rows<{ overall: Result }>(tx, sql`select ${overallResult(outcome)} as overall`);
  const counts = move(before.overall, after?.overall ?? null, before.verified);
  const independent = before.independent ? (counts.worked ?? 0) : 0;
  const all = { ...counts, independent, group_count: before.has_group ? 0 : 1 };
  await addToTally(tx, outcome, all, before.independent && result === "worked");
  if (before.independent && before.here === "worked" && result !== "worked") await dateReproduction(tx, record_id);
}
