import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { getTableConfig, type PgTable } from "drizzle-orm/pg-core";
import { outcomeGroups, standings, tallies } from "../../../db/derived.ts";
import type { outcomes } from "../../../db/schema.ts";
import { normaliseEnvironment } from "../../model/evidence/environment.ts";
import type { Result, Support } from "../../model/evidence/evidence.ts";
import type { Db } from "../engine/sql.ts";
import { preparedRows, preparedWrites, textParam } from "../engine/sql.ts";
import { COUNT_COLUMNS, dateReproduction, OVERALL_RESULT } from "./recount.ts";
import { claimsOwnRun, evidenceRevision, isIndependent } from "./steps.ts";
import type { ResultColumns, TallyRow } from "./tallies.ts";
import { supportFrom } from "./tallies.ts";

export type OutcomeRow = typeof outcomes.$inferSelect;

/** What the counts hold of one operator, just before its new outcome. */
interface PriorCounts {
  evidence_revision: number;
  verified: boolean;
  independent: boolean;
  claims_own_run: boolean;
  group: typeof outcomeGroups.$inferSelect | null;
  tally: TallyRow | null;
  here: Result | null;
  /** Over its other environments. */
  elsewhere: Result | null;
}

const id = textParam("record_id");
const COUNTED_UNDER = sql`record_id = ${id} and revision = e.evidence_revision`;
const OWN = sql`${COUNTED_UNDER} and operator_id = p.id`;

// `elsewhere` takes two index probes, however many environments the operator has reported.
const readPriorCounts = preparedRows<PriorCounts>(
  "before_outcome",
  sql`
    select e.evidence_revision, p.verified, p.verified and ${isIndependent(id)} as independent,
      ${claimsOwnRun(id, sql`e.evidence_revision`)} as claims_own_run,
      (select g from outcome_groups g where ${COUNTED_UNDER} and environment_key = ${textParam("environment_key")}) as "group",
      (select t from tallies t where ${COUNTED_UNDER}) as tally,
      (select result from standings where ${OWN} and environment_key = ${textParam("environment_key")}) as here,
      (select ${OVERALL_RESULT} from standings where ${OWN} and environment_key <> ${textParam("environment_key")}) as elsewhere
    from operators p, (select ${evidenceRevision(id, sql`${sql.placeholder("revision")}::int`)} as evidence_revision) e
    where p.id = ${textParam("operator_id")}`,
);

/** Stores the rows of the JSON parameter `name`, over those with the same key. */
function upsert(table: PgTable, name: string): SQL {
  const { columns, primaryKeys } = getTableConfig(table);
  const list = (some: { name: string }[], prefix = ""): SQL =>
    sql.raw(some.map((column) => prefix + column.name).join(", "));
  return sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${textParam(name)}::json)
    on conflict (${list(primaryKeys[0]?.columns ?? [])}) do update set (${list(columns)}) = (${list(columns, "excluded.")})`;
}

const save = preparedWrites("save_outcome", [
  sql`insert into outcomes select * from json_populate_record(null::outcomes, ${textParam("outcome")}::json)`,
  upsert(standings, "standings"),
  upsert(outcomeGroups, "groups"),
  upsert(tallies, "tallies"),
]);

const NO_RESULTS = Object.fromEntries(COUNT_COLUMNS.map((column) => [column, 0])) as ResultColumns;
const NO_TALLY = {
  ...NO_RESULTS,
  independent: 0,
  independent_partly: 0,
  outcome_count: 0,
  group_count: 0,
  reproduced_at: null,
};

function move(counts: ResultColumns, from: Result | null, to: Result, verified: boolean): void {
  const prefix = verified ? "" : "unverified_";
  if (from) counts[`${prefix}${from}`] -= 1;
  counts[`${prefix}${to}`] += 1;
}

const overall = (here: Result, elsewhere: Result | null): Result =>
  elsewhere && elsewhere !== here ? "partly_worked" : here;

function moveInTally(tally: TallyRow, before: PriorCounts, { result, created_at }: OutcomeRow): void {
  const from = before.here ? overall(before.here, before.elsewhere) : before.elsewhere;
  const to = overall(result, before.elsewhere);
  move(tally, from, to, before.verified);
  if (!before.group) tally.group_count += 1;
  if (!before.independent) return;
  const change = (counted: Result): number => Number(to === counted) - Number(from === counted);
  tally.independent += change("worked");
  tally.independent_partly += change("partly_worked");
  if (result === "worked") tally.reproduced_at = created_at;
}

/** Stores an outcome, moves its operator in the counts, and returns the support. Earlier outcomes add no work. */
export async function insertOutcome(tx: Db, outcome: OutcomeRow): Promise<Support> {
  const { record_id, operator_id, result, number, created_at, discounted } = outcome;
  const { environment, ...keys } = normaliseEnvironment(outcome.environment);
  const [before] = await readPriorCounts(tx, { ...outcome, ...keys });
  if (!before) throw new Error("an outcome has no operator");
  const { verified, here } = before;
  const under = { record_id, revision: before.evidence_revision };

  const tally = before.tally ?? { ...under, ...NO_TALLY };
  tally.outcome_count += 1;
  if (!discounted) moveInTally(tally, before, outcome);
  const group = before.group ?? { ...under, ...keys, ...NO_RESULTS, number, environment: null };
  if (outcome.review === "approved") group.environment ??= environment;
  move(group, here, result, verified);
  const standing = { ...under, ...keys, operator_id, verified, result, reported_at: created_at };

  const ifCounted = (row: object): string => JSON.stringify(discounted ? [] : [row]);
  await save(tx, {
    outcome: JSON.stringify(outcome),
    standings: ifCounted(standing),
    groups: ifCounted(group),
    tallies: JSON.stringify([tally]),
  });
  if (before.independent && here === "worked" && result !== "worked") await dateReproduction(tx, record_id);
  return supportFrom(tally, before.claims_own_run);
}
