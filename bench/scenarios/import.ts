import assert from "node:assert/strict";
import { atLeast, figure, inTurns, median, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 2;

/** The prose that Casebook indexes too, without its second copy in the pack. */
const TEXT = "(document->>'title') || ' ' || (document->>'body') || ' ' || (document#>>'{children,0,body}')";

const TABLE = `
  create table documents (
    document jsonb compression lz4, words tsvector generated always as (to_tsvector('english', ${TEXT})) stored);
  create index on documents using gin (words)`;

async function copy(rig: Rig, file: string, count: number) {
  const store = await rig.emptyDatabase("copied");
  await rig.psql(store, TABLE);
  // With a quote and a delimiter that JSON never holds, each line is read as it is.
  const { ms } = await timed(() =>
    rig.psql(store, `\\copy documents from '${file}' csv quote e'\\x01' delimiter e'\\x02'`),
  );
  assert.equal(await rig.psql(store, "select count(words) from documents"), String(count));
  await rig.emptyDatabase("copied");
  return ms / 1000;
}

export async function importRate(rig: Rig) {
  const count = rig.scaled(30_000);
  const file = await rig.corpus("full", count);
  const seconds = await inTurns(ROUNDS, {
    theirs: () => copy(rig, file, count),
    ours: async () => (await rig.fill("full", count)).seconds,
  });
  const [ours, theirs] = [count / median(seconds.ours), count / median(seconds.theirs)];
  const detail = `${figure(ours)} against ${figure(theirs)} a second`;
  return [atLeast(`Import of ${figure(count)} records, over psql COPY`, detail, ours / theirs, 0.33)];
}
