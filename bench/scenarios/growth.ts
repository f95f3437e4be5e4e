import assert from "node:assert/strict";
import { call } from "../rig/client.ts";
import { atMost, figure, inTurns, median, type Row, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";

const COPIES = 100;
const ROUNDS = { quick: 31, sitemap: 5 };

const SEARCHES = {
  "a word that most records hold": "rejects",
  "three words that many hold": "stale manifest scheduler",
  "a sentence with a typo": "why does the linker fail to open a corupt lockfile after an update",
};

const copiesOf = (table: string, changed: string) => `
  insert into ${table} select copy.* from generate_series(1, ${COPIES - 1}) n, ${table} t,
    jsonb_populate_record(t, jsonb_build_object(${changed})) copy order by n`;
const renamed = (...columns: string[]) => columns.map((column) => `'${column}', t.${column} || '-' || n`).join(", ");

/** Copies every row that lists, sitemaps and search read, which takes far less time than an import. */
const MULTIPLY = [
  "drop index search_documents_by_words",
  copiesOf(
    "records",
    `${renamed("id", "problem_id")}, 'position', t.position + n * (select max(position) from records)`,
  ),
  copiesOf("revisions", renamed("record_id")),
  copiesOf("search_documents", renamed("problem_id")),
  copiesOf("solution_texts", renamed("problem_id", "solution_id")),
  `update search_terms set documents = documents * ${COPIES}`,
  `update product_counts set problems = problems * ${COPIES}`,
  "set maintenance_work_mem = '512MB'",
  "create index search_documents_by_words on search_documents using gin (words)",
  "vacuum analyze",
  "checkpoint",
];

/** The median time of each address, and how often its reply holds `item`. */
async function timeBoth(rounds: number, item: string, one: string, other: string) {
  const answers = await inTurns(rounds, { one: () => timed(() => call(one)), other: () => timed(() => call(other)) });
  return [answers.one, answers.other].map((all) => {
    const items = String(all[0]?.value).split(item).length - 1;
    assert.ok(items > 0, `${one} or ${other} lacks ${item}`);
    return { ms: median(all.map(({ ms }) => ms)), items };
  });
}

const ratio = (what: string, cost: number, against: number, unit: string, most: number) =>
  atMost(what, `${figure(cost)} against ${figure(against)} ${unit}`, cost / against, most);

async function compare(small: string, large: string, few: number, rareWord: string): Promise<Row[]> {
  const many = few * COPIES;
  const sizes = `${figure(many)} problems against ${figure(few)}`;
  const rows: Row[] = [];
  for (const [what, words] of Object.entries({ ...SEARCHES, "a rare word": rareWord })) {
    const path = `/api/v1/search?mode=ranked&q=${encodeURIComponent(words)}`;
    const [big, little] = await timeBoth(ROUNDS.quick, '"snippet"', large + path, small + path);
    rows.push(ratio(`Ranked search for ${what}, ${sizes}`, big.ms, little.ms, "ms", 3));
  }

  const page = (number: number) => `${large}/problems?page=${Math.ceil(number)}`;
  const [last, first] = await timeBoth(ROUNDS.quick, "row-title", page(many / 20), page(1));
  const [middle] = await timeBoth(ROUNDS.quick, "row-title", page(many / 40), page(1));
  rows.push(ratio(`The last page of ${figure(many)} problems, against the first`, last.ms, first.ms, "ms", 5));
  rows.push({ what: "The middle page, which is the dearest", measured: `${figure(middle.ms)} ms` });

  const lastFull = `${large}/sitemaps/${Math.max(1, Math.floor(many / 50_000))}.xml`;
  const files = await timeBoth(ROUNDS.sitemap, "<loc>", lastFull, `${small}/sitemaps/1.xml`);
  const [inLarge, inSmall] = files.map(({ ms, items }) => (1000 * ms) / items);
  return [...rows, ratio(`A sitemap file for each address, ${sizes}`, inLarge, inSmall, "µs", 2)];
}

/** With the cache off. */
export async function growth(rig: Rig): Promise<Row[]> {
  const few = rig.scaled(3000);
  const small = await rig.filled("short", few);
  const large = await rig.emptyDatabase("multiplied");
  await rig.importInto(large, "short", few);
  await rig.psql(large, ...MULTIPLY);
  // Its copies are as many as ranked search scores in full, which is the worst case for this ratio.
  const rare = "select min(term) from search_terms where term ~ '^[a-z]+o$' and documents = 5";
  const rareWord = await rig.psql(small, rare);
  const uncached = { CASEBOOK_CACHE_MB: "0" };
  const { value } = await rig.serving({ ...small, ...uncached }, (smallUrl) =>
    rig.serving({ ...large, ...uncached }, (largeUrl) => compare(smallUrl, largeUrl, few, rareWord)),
  );
  return value.value;
}
