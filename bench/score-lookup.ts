// Scores the matcher on labelled sets, in memory. docs/matching.md defines the measures.

import { basename, resolve } from "node:path";
import { readLookupSet } from "../test/support/lookup-set.ts";
import { lookUp } from "../test/support/memory-index.ts";

const ratio = (part: number, whole: number) => (whole === 0 ? null : Number((part / whole).toFixed(3)));

async function score(folder: string) {
  const { index, queries } = readLookupSet(folder);
  const tally = { known: 0, unknown: 0, first: 0, found: 0, claims: 0, falseClaims: 0, silences: 0 };
  for (const { text, expect } of queries) {
    const [top] = await lookUp(text, index);
    const claimed = Number(top?.verdict === "match");
    tally.claims += claimed;
    if (expect.length === 0) {
      tally.unknown += 1;
      tally.falseClaims += claimed;
      tally.silences += Number(!top);
    } else {
      const right = Number(expect.includes(top?.problemId));
      tally.known += 1;
      tally.first += right;
      tally.found += right * claimed;
    }
  }
  return {
    known: tally.known,
    unknown: tally.unknown,
    first: ratio(tally.first, tally.known),
    found: ratio(tally.found, tally.known),
    precision: ratio(tally.found, tally.claims),
    false: ratio(tally.falseClaims, tally.unknown),
    none: ratio(tally.silences, tally.unknown),
  };
}

const folders = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));
if (folders.length === 0) {
  console.error("Usage: npm run bench:lookup -- FOLDER...\nA folder holds problems.ndjson and queries.ndjson.");
  process.exit(2);
}
const rows = [];
for (const folder of folders) rows.push({ set: basename(folder), ...(await score(folder)) });
console.table(rows);
