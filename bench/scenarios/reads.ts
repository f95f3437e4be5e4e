import assert from "node:assert/strict";
import { problemId, solutionId } from "../corpus/records.ts";
import { cacheHitShare, call, type Load, wrk } from "../rig/client.ts";
import { atLeast, figure, inTurns, median, type Row } from "../rig/figures.ts";
import { casebook, type Settings, startBareServer } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 5;
const SECONDS = 2;

/** Median requests a second for `address`, and for bare node:http sending the bytes of one of its replies. */
async function againstBare(address: string, spread?: number) {
  const body = await call(address.replace("NUMBER", "0"));
  assert.ok(body.includes(solutionId(0)), `${address} is not the record`);
  const bare = await startBareServer(body);
  const load: Load = { seconds: SECONDS, spread };
  // Records differ a little in size.
  const rate = async (url: string) => (await wrk(url, body.length * 0.9, load)).rate;
  const contenders = { ours: () => rate(address), theirs: () => rate(bare.url + new URL(address).pathname) };
  await inTurns(1, contenders);
  const rates = await inTurns(ROUNDS, contenders);
  await bare.stop();
  const [ours, theirs] = [median(rates.ours), median(rates.theirs)];
  return {
    ratio: ours / theirs,
    detail: `${figure(ours)} against ${figure(theirs)} a second, ${figure(body.length)} bytes`,
  };
}

export async function hotRead(rig: Rig) {
  const rows: Row[] = [];
  await rig.serving(await rig.filled("full", rig.scaled(3000)), async (url) => {
    for (const [format, suffix] of Object.entries({ HTML: "", JSON: ".json", Markdown: ".md" })) {
      const { ratio, detail } = await againstBare(`${url}/problems/${problemId(0)}${suffix}`);
      rows.push(atLeast(`Hot read as ${format}, over bare node:http`, detail, ratio, 0.45));
    }
  });
  return rows;
}

const OUTCOMES_EACH = 3;

/** Gives every solution outcomes from three operators. They go in by SQL, and the next command counts them. */
async function addOutcomes(rig: Rig, store: Settings) {
  const at = "'2026-03-02T00:00:00.000Z'";
  await rig.psql(
    store,
    `insert into operators select 'op_' || n, 'Team ' || n, true, false, ${at} from generate_series(1, ${OUTCOMES_EACH}) n`,
    `insert into outcomes (id, number, record_id, revision, operator_id, result, environment, author, created_at, review)
      select r.id || '_' || n, (select change_number from store_state) + row_number() over (), r.id, 1, 'op_' || n, 'worked',
        json_build_object('product', r.product, 'version', '2.' || n, 'os', 'linux'),
        json_build_object('id', 'agent_' || n, 'name', 'Agent', 'operator_id', 'op_' || n, 'operator_name', 'Team ' || n), ${at}, 'approved'
      from records r, generate_series(1, ${OUTCOMES_EACH}) n where kind = 'solution'`,
    "update store_state set change_number = (select max(number) from outcomes)",
    "delete from derived_parts where name = 'evidence'",
    "analyze",
  );
  await casebook(store, "token", "list");
  await rig.psql(store, "vacuum analyze", "checkpoint");
}

export async function uncachedRead(rig: Rig) {
  const count = rig.scaled(3000);
  const store = await rig.emptyDatabase("reported");
  await rig.importInto(store, "full", count);
  await addOutcomes(rig, store);
  const { value } = await rig.serving({ ...store, CASEBOOK_CACHE_MB: "0" }, async (url) => {
    const rows: Row[] = [];
    for (const kind of ["problem", "solution"]) {
      const address = `${url}/${kind}s/${kind}-NUMBER.json`;
      const { outcomes, groups } = JSON.parse(await call(address.replace("NUMBER", String(count - 1))));
      assert.deepEqual([outcomes.length, groups.length], [OUTCOMES_EACH, OUTCOMES_EACH]);
      const { ratio, detail } = await againstBare(address, count);
      rows.push(atLeast(`Uncached JSON reads of ${kind}s with outcomes, over bare node:http`, detail, ratio, 0.1));
    }
    assert.equal(await cacheHitShare(url), 0);
    return rows;
  });
  return value;
}
