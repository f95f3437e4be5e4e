import assert from "node:assert/strict";
import { knownErrors } from "../corpus/errors.ts";
import { PRODUCTS } from "../corpus/words.ts";
import { call } from "../rig/client.ts";
import { figure, inTurns, median, type Row, timed } from "../rig/figures.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 3;

/** Parts of two words, from a title that a corpus of any size holds. */
const [FIRST_ERROR] = knownErrors(1);
const SUBSTRING = /\w{3} \w{4}(?=\w*$)/.exec(FIRST_ERROR?.title ?? "")?.[0] ?? "";

/** Each with text that it must hold. */
const pages = (problems: number) => ({
  "Home page": ["/", "problem-"],
  "Search form": ["/search", PRODUCTS[0]],
  "Search for three words": ["/search?q=stale+manifest+scheduler", "problem-"],
  "Keyword search for a word in most records": ["/search?mode=keyword&q=rejects", "problem-"],
  "Search for a substring": [`/search?mode=substring&q=${encodeURIComponent(SUBSTRING)}`, "problem-"],
  "List, first page": ["/problems", "problem-0"],
  "List, last page": [`/problems?page=${Math.ceil(problems / 20)}`, `problem-${problems - 1}`],
  "Largest product": [`/products/${PRODUCTS[0]}`, "problem-"],
  "Sitemap, first file": ["/sitemaps/1.xml", "problem-0"],
  Feed: ["/feed.atom", "problem-"],
});

export async function timePages(url: string, problems: number) {
  const times: Record<string, number> = {};
  // A new server has yet to open its connections.
  await inTurns(ROUNDS, { home: () => call(`${url}/`) });
  for (const [name, [path, expected]] of Object.entries(pages(problems))) {
    const { page } = await inTurns(ROUNDS, { page: () => timed(() => call(url + path)) });
    assert.ok(page[0]?.value.includes(String(expected)), `${path} lacks ${expected}`);
    times[name] = median(page.map(({ ms }) => ms));
  }
  return times;
}

/** With the cache off, which gives the cost of the first request after a write. */
export async function browsing(rig: Rig): Promise<Row[]> {
  const problems = rig.scaled(300_000);
  const store = { ...(await rig.filled("short", problems)), CASEBOOK_CACHE_MB: "0" };
  const { value } = await rig.serving(store, (url) => timePages(url, problems));
  return Object.entries(value).map(([name, ms]) => ({
    what: `${name}, ${figure(problems)} problems`,
    measured: `${figure(ms)} ms`,
  }));
}
