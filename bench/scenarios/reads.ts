import assert from "node:assert/strict";
import { problemId, solutionId } from "../corpus/records.ts";
import { cacheHitShare, call, type Load, wrk } from "../rig/client.ts";
import { atLeast, figure, inTurns, median, type Row } from "../rig/figures.ts";
import { startBareServer } from "../rig/processes.ts";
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
      rows.push(atLeast(`Hot read as ${format}, over bare node:http`, detail, ratio, 0.5));
    }
  });
  return rows;
}

export async function spreadRead(rig: Rig) {
  const count = rig.scaled(30_000);
  const { value } = await rig.serving(await rig.filled("full", count), async (url) => {
    const { ratio, detail } = await againstBare(`${url}/problems/problem-NUMBER.json`, count);
    for (let number = 0; number < count; number += Math.ceil(count / 50)) {
      const { id, children } = JSON.parse(await call(`${url}/problems/${problemId(number)}.json`));
      assert.deepEqual([id, children.length], [problemId(number), 1]);
    }
    const hits = `${figure(100 * (await cacheHitShare(url)))}% from the cache`;
    // A problem without evidence is stored as finished JSON. A solution is put together from its rows on each miss.
    const built = await againstBare(`${url}/solutions/solution-NUMBER.json`, count);
    return [
      atLeast(`JSON reads over ${figure(count)} problems, over bare node:http`, `${detail}, ${hits}`, ratio, 0.15),
      { what: "The same over their solutions", measured: `${figure(built.ratio)} (${built.detail})` },
    ];
  });
  return value;
}
