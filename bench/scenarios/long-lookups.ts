import assert from "node:assert/strict";
import { knownQueries, longLog, type Query } from "../corpus/queries.ts";
import { lookUp, wrk } from "../rig/client.ts";
import { figure, inTurns, median, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 3;

async function measure(url: string, problems: number) {
  const { text, id } = knownQueries(1)[0] as Query;
  const log = longLog(text);
  const lookup = async () => {
    const { value, ms } = await timed(() => lookUp(url, log));
    assert.equal(value.matches[0]?.id, id);
    return ms;
  };
  const readsBesideLookups = async () => {
    let reading = true;
    const load = { seconds: 4, connections: 8, spread: problems };
    const reads = wrk(`${url}/problems/problem-NUMBER.json`, 1000, load).finally(() => {
      reading = false;
    });
    while (reading) await lookup();
    return (await reads).p99Ms;
  };
  await inTurns(3, { lookup });
  const times = await inTurns(ROUNDS, { lookup, readsBesideLookups });
  return { alone: median(times.lookup), p99: median(times.readsBesideLookups) };
}

export async function longLookups(rig: Rig) {
  const problems = rig.scaled(300_000);
  const { value } = await rig.serving(await rig.filled("short", problems), (url) => measure(url, problems));
  const { alone, p99 } = value;
  return [
    {
      what: "p99 of reads beside 1 MB lookups",
      measured: `${figure(p99)} ms (one lookup alone takes ${figure(alone)} ms)`,
      target: "a quarter of the lookup, or under 50 ms",
      met: p99 <= alone / 4 || p99 < 50,
    },
  ];
}
