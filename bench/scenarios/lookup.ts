import { knownQueries, type Query, unknownQueries } from "../corpus/queries.ts";
import { lookUp } from "../rig/client.ts";
import { atMost, figure, inTurns, median, type Row, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 3;

export type Answer = { ms: number; right: boolean };

export async function ask(url: string, { text, id }: Query): Promise<Answer> {
  const { value, ms } = await timed(() => lookUp(url, text));
  return { ms, right: value.matches[0]?.id === id };
}

/** The median time, and the share of answers whose first result is right. */
export function summary(answers: Answer[]) {
  return {
    ms: median(answers.map(({ ms }) => ms)),
    first: answers.filter(({ right }) => right).length / answers.length,
  };
}

async function falseMatches(url: string) {
  const queries = unknownQueries(300);
  let wrong = 0;
  for (const { text } of queries) if ((await lookUp(url, text)).verdict === "match") wrong += 1;
  return wrong / queries.length;
}

async function compare(queries: Query[], small: string, large: string, sizes: string): Promise<Row[]> {
  const query = (turn: number) => queries[turn % queries.length] as Query;
  const contenders = {
    small: (turn: number) => ask(small, query(turn)),
    large: (turn: number) => ask(large, query(turn)),
  };
  await inTurns(queries.length, contenders);
  const answers = await inTurns(ROUNDS * queries.length, contenders);
  const [few, many] = [summary(answers.small), summary(answers.large)];
  const firsts = `${figure(many.first)} against ${figure(few.first)}`;
  const wrong = [await falseMatches(large), await falseMatches(small)];
  return [
    atMost(`Lookup median, ${sizes}`, `${figure(many.ms)} against ${figure(few.ms)} ms`, many.ms / few.ms, 1.5),
    atMost(`Loss of right first results, ${sizes}`, firsts, few.first - many.first, 0.02),
    atMost(`Unknown errors answered "match", ${sizes}`, wrong.map(figure).join(" against "), Math.max(...wrong), 0.01),
  ];
}

export async function lookupAtScale(rig: Rig) {
  const [few, many] = [rig.scaled(3000), rig.scaled(300_000)];
  const [small, large] = [await rig.filled("short", few), await rig.filled("short", many)];
  const sizes = `${figure(many)} problems against ${figure(few)}`;
  const { value } = await rig.serving(small, (smallUrl) =>
    rig.serving(large, (largeUrl) => compare(knownQueries(few), smallUrl, largeUrl, sizes)),
  );
  return value.value;
}
