import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { findProgram } from "../../test/support/postgres/programs.ts";
import { seeded } from "../corpus/random.ts";
import { SOLVED_EVERY, solutionId } from "../corpus/records.ts";
import { call } from "../rig/client.ts";
import { atLeast, figure, inTurns, median, type Row, timed } from "../rig/figures.ts";
import { casebook, run, type Settings } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";
import { randomOutcome } from "./outcomes.ts";

const WRITERS = 16;
const PROBLEMS = 3000;
const ROUNDS = 5;
const SECONDS = 3;

/** A store of its own, and a token for each of `count` operators. */
async function storeForWriters(rig: Rig, count: number) {
  const store = await rig.emptyDatabase("writes");
  await rig.importInto(store, "short", PROBLEMS);
  const tokens = [];
  for (let n = 0; n < count; n++)
    tokens.push((await casebook(store, "token", "create", "--operator", `Team ${n}`, "--role", "contributor")).stdout);
  await rig.psql(store, "vacuum analyze");
  return { store, tokens };
}

/** Reports on one solution after another while `goesOn`, each with a key, as the tool does. Gives the time of each. */
async function keepReporting(url: string, token: string, seed: number, goesOn: () => boolean) {
  const random = seeded(seed);
  const times = [];
  while (goesOn()) {
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      "idempotency-key": randomUUID(),
    };
    const address = `${url}/api/v1/solutions/${solutionId(SOLVED_EVERY * random.below(PROBLEMS / SOLVED_EVERY))}/outcomes`;
    times.push((await timed(() => call(address, JSON.stringify(randomOutcome(random)), headers))).ms);
  }
  return times;
}

function forSeconds(seconds: number) {
  const end = performance.now() + seconds * 1000;
  return () => performance.now() < end;
}

async function pgbench({ DATABASE_URL = "" }: Settings, ...args: string[]) {
  return (await run(findProgram("pgbench") ?? "pgbench", [...args, DATABASE_URL])).stdout;
}

export async function writeRate(rig: Rig) {
  const { store, tokens } = await storeForWriters(rig, WRITERS);
  const rival = await rig.emptyDatabase("pgbench");
  await pgbench(rival, "--initialize", "--scale=1");
  let reported = 0;
  const { value: rates } = await rig.serving(store, (url) =>
    inTurns(1 + ROUNDS, {
      async ours(round) {
        const goesOn = forSeconds(SECONDS);
        const writers = () =>
          Promise.all(tokens.map((token, n) => keepReporting(url, token, round * WRITERS + n, goesOn)));
        const { value, ms } = await timed(writers);
        reported += value.flat().length;
        return (value.flat().length / ms) * 1000;
      },
      theirs: async () =>
        Number(
          /tps = ([\d.]+)/.exec(
            await pgbench(rival, `--client=${WRITERS}`, "--protocol=prepared", `--time=${SECONDS}`),
          )?.[1],
        ),
    }),
  );
  assert.equal(
    Number(await rig.psql(store, "select sum(outcome_count) from records where kind = 'problem'")),
    reported,
  );
  const [ours, theirs] = [median(rates.ours.slice(1)), median(rates.theirs.slice(1))];
  const detail = `${figure(ours)} against ${figure(theirs)} a second`;
  return [atLeast(`Outcome reports from ${WRITERS} writers, over pgbench`, detail, ours / theirs, 0.15)];
}

export async function reportsBesideImport(rig: Rig): Promise<Row[]> {
  const { store, tokens } = await storeForWriters(rig, 1);
  const file = await rig.corpus("full", rig.scaled(3000));
  const { value } = await rig.serving(store, async (url) => {
    const alone = await keepReporting(url, tokens[0], 1, forSeconds(SECONDS));
    let importing = true;
    const imported = casebook(store, "import", file).finally(() => {
      importing = false;
    });
    const [beside] = await Promise.all([keepReporting(url, tokens[0], 2, () => importing), imported]);
    return { alone: median(alone), usual: median(beside), longest: Math.max(...beside) };
  });
  const detail = `${figure(value.usual)} against ${figure(value.alone)} ms; the longest took ${figure(value.longest)} ms`;
  return [
    {
      what: "A report beside an import, against one alone",
      measured: `${figure(value.usual / value.alone)} (${detail})`,
    },
  ];
}
