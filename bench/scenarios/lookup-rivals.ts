import postgres from "postgres";
import { knownQueries, type Query } from "../corpus/queries.ts";
import { atLeast, figure, inTurns, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";
import { ask, summary } from "./lookup.ts";

const QUERIES = 15;

const PREPARE = [
  "create extension if not exists pg_trgm",
  "create table if not exists rival as select problem_id, text, to_tsvector('english', text) as words from signatures",
  "create index if not exists rival_trigrams on rival using gin (text gin_trgm_ops)",
  "create index if not exists rival_words on rival using gin (words)",
  "vacuum analyze rival",
];

const TRIGRAM = "select problem_id from rival where text % $1 order by similarity(text, $1) desc limit 30";

/** Any word may match, since a real line holds values that its signature does not. */
const FULL_TEXT = `
  select problem_id from rival, cast(replace(plainto_tsquery('english', $1)::text, ' & ', ' | ') as tsquery) query
  where words @@ query order by ts_rank(words, query) desc limit 30`;

/** The rivals are spared the work of finding the error in the paste: they get its line alone. */
export async function lookupRivals(rig: Rig) {
  const store = await rig.filled("short", rig.scaled(300_000));
  await rig.psql(store, ...PREPARE);
  const sql = postgres(store.DATABASE_URL, { max: 1 });
  const queries = knownQueries(rig.scaled(3000));
  const query = (turn: number) => queries[turn % queries.length] as Query;
  const rival = (statement: string) => async (turn: number) => {
    const { value, ms } = await timed(() => sql.unsafe(statement, [query(turn).line]));
    return { ms, right: value[0]?.problem_id === query(turn).id };
  };
  const { value: answers } = await rig
    .serving(store, async (url) => {
      for (const warming of queries) await ask(url, warming);
      const ours = (turn: number) => ask(url, query(turn));
      return inTurns(QUERIES, { ours, trigram: rival(TRIGRAM), fullText: rival(FULL_TEXT) });
    })
    .finally(() => sql.end());

  const ours = summary(answers.ours);
  const row = (name: string, theirs: typeof ours, least: number) => {
    const detail = `${figure(ours.ms)} against ${figure(theirs.ms)} ms; right first ${figure(ours.first)} against ${figure(theirs.first)}`;
    return atLeast(`Lookup request, times faster than ${name}`, detail, theirs.ms / ours.ms, least);
  };
  return [row("pg_trgm", summary(answers.trigram), 20), row("ranked full text", summary(answers.fullText), 10)];
}
