import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Result } from "../../src/model/evidence/evidence.ts";
import { type Random, seeded } from "../corpus/random.ts";
import { solutionId } from "../corpus/records.ts";
import { call } from "../rig/client.ts";
import { atMost, figure, inTurns, median, timed } from "../rig/figures.ts";
import { casebook } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";

const SOLUTION = solutionId(0);
const OUTCOMES_AN_OPERATOR = 10;
const WARMING = 50;
const ROUNDS = 100;

export function randomOutcome(random: Random) {
  const version = `${random.below(10)}.${random.below(20)}.${random.below(5)}`;
  const environment = { product: "example", version, os: random.pick(["linux", "macos", "windows"]) };
  return { revision: 1, result: random.pick(Result.options), environment };
}

function rowsOf(count: number) {
  const random = seeded(6);
  return Array.from({ length: count }, (_, number) => {
    const { result, environment } = randomOutcome(random);
    const operator = `op_${random.rank(count / OUTCOMES_AN_OPERATOR)}`;
    return `${[`out_${number}`, 100 + number, operator, result, JSON.stringify(environment)].join("\t")}\n`;
  });
}

/** The outcomes go in by SQL, since reporting each would take many minutes. Casebook then counts them by itself. */
async function storeWith(rig: Rig, count: number) {
  const store = await rig.emptyDatabase(`outcomes_${count}`);
  await rig.importInto(store, "full", 1);
  const file = join(rig.folder, "outcomes.tsv");
  writeFileSync(file, rowsOf(count).join(""));
  const columns = "id, number, operator_id, result, environment";
  await rig.psql(
    store,
    `create temporary table sent as select ${columns} from outcomes`,
    `\\copy sent from '${file}'`,
    "insert into operators select distinct operator_id, operator_id, true, false, '2026-03-02T00:00:00.000Z' from sent",
    `insert into outcomes (${columns}, record_id, revision, author, created_at, review)
      select *, '${SOLUTION}', 1, '{}', '2026-03-02T00:00:00.000Z', 'approved' from sent`,
    `update store_state set change_number = ${100 + count}`,
    "delete from derived_parts where name = 'evidence'",
    "analyze",
  );
  // The operator with the most outcomes so far is the one who reports.
  const token = (await casebook(store, "token", "create", "--operator", "op_0", "--role", "contributor")).stdout;
  await rig.psql(store, "vacuum analyze");
  return { store, token, count };
}

/** Each report evicts the solution from the cache, so the page after it is read from the database. */
function reportAndRead(url: string, { token, count }: { token: string; count: number }) {
  const random = seeded(7);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  let total = count;
  return async () => {
    const body = JSON.stringify(randomOutcome(random));
    const report = await timed(() => call(`${url}/api/v1/solutions/${SOLUTION}/outcomes`, body, headers));
    const page = await timed(() => call(`${url}/solutions/${SOLUTION}.json`));
    const { pagination, outcomes } = JSON.parse(page.value);
    assert.deepEqual([pagination.outcomes.total, outcomes.length], [++total, 20]);
    return { report: report.ms, page: page.ms };
  };
}

export async function manyOutcomes(rig: Rig) {
  const [few, many] = [await storeWith(rig, 100), await storeWith(rig, rig.scaled(100_000))];
  const { value } = await rig.serving(few.store, (fewUrl) =>
    rig.serving(many.store, (manyUrl) =>
      inTurns(WARMING + ROUNDS, { few: reportAndRead(fewUrl, few), many: reportAndRead(manyUrl, many) }),
    ),
  );
  return Object.entries({ report: "Reporting an outcome", page: "First page of a solution" }).map(([step, name]) => {
    const ms = (side: "few" | "many") => median(value.value[side].slice(WARMING).map((times) => times[step]));
    const what = `${name}, ${figure(many.count)} outcomes against ${few.count}`;
    return atMost(what, `${figure(ms("many"))} against ${figure(ms("few"))} ms`, ms("many") / ms("few"), 2);
  });
}
