// Scores the matcher and the chooser on labelled sets, in memory. docs/matching.md defines the measures.

import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readLookupSet, readSharingSet } from "../test/support/lookup-set.ts";
import { lookUp } from "../test/support/memory-index.ts";

const USAGE = `Usage: npm run bench:lookup -- [--misses] SET...
A set is a folder with problems.ndjson and queries.ndjson, or an NDJSON file of outputs to share.`;

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });

async function score(path: string) {
  const { index, queries } = statSync(path).isDirectory() ? readLookupSet(path) : await readSharingSet(path);
  const answers = [];
  for (const { text, expect } of queries) {
    const [top] = await lookUp(text, index);
    const answer = {
      top,
      known: expect.length > 0,
      matched: top?.verdict === "match",
      right: expect.includes(top?.problemId),
    };
    const missed = answer.known ? !(answer.matched && answer.right) : answer.matched;
    if (values.misses && missed) console.log(JSON.stringify({ expect, top, text }));
    answers.push(answer);
  }
  const share = (some, test) =>
    some.length === 0 ? null : Number((some.filter(test).length / some.length).toFixed(3));
  const known = answers.filter(({ known }) => known);
  const unknown = answers.filter(({ known }) => !known);
  return {
    known: known.length,
    unknown: unknown.length,
    first: share(known, ({ right }) => right),
    found: share(known, ({ matched, right }) => matched && right),
    wrong: share(known, ({ matched, right }) => matched && !right),
    precision: share(
      answers.filter(({ matched }) => matched),
      ({ right }) => right,
    ),
    false: share(unknown, ({ matched }) => matched),
    none: share(unknown, ({ top }) => !top),
  };
}

if (positionals.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
const rows = [];
for (const path of positionals) {
  rows.push({ set: basename(path), ...(await score(resolve(process.env.INIT_CWD ?? ".", path))) });
}
console.table(rows);
