// Usage: npx tsx bench/score-privacy.ts FILE.ndjson
// How often the guard objects to a collection, and what it costs beside parsing the same JSON.
import { readFileSync } from "node:fs";
import { scanValue } from "../src/model/privacy/scan.ts";

const lines = readFileSync(process.argv[2] ?? 0, "utf8")
  .split("\n")
  .filter((line) => line.trim());

async function timed(work) {
  const start = performance.now();
  const results = [];
  for (const line of lines) results.push(await work(line));
  return { results, took: performance.now() - start };
}

const parseAndScan = (line) => scanValue(JSON.parse(line));
await timed(parseAndScan);
const parsing = await timed((line) => JSON.parse(line));
const scanning = await timed(parseAndScan);
const withKind = (kind) => scanning.results.filter((findings) => findings.some((one) => one.kind === kind)).length;

console.log(
  `${lines.length} records: ${withKind("secret")} with a likely secret, ${withKind("private_context")} with private context`,
);
console.log(`Parsing and scanning takes ${(scanning.took / parsing.took).toFixed(1)} times as long as parsing alone`);
