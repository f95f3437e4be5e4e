import { readFileSync } from "node:fs";
import { join } from "node:path";
import { memoryIndex } from "./memory-index.ts";

const linesOf = (file: string) =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => JSON.parse(line));

/** Reads problems.ndjson (records) and queries.ndjson (`{text, expect: [ids]}`, with no id for an unknown error). */
export function readLookupSet(folder: string) {
  const entries = linesOf(join(folder, "problems.ndjson")).flatMap(({ id, product = null, data }) =>
    [data?.symptom_signature?.literal_error_text ?? [], data?.pack?.exact_signature ?? []]
      .flat()
      .map((text) => ({ problemId: id, product, text })),
  );
  const queries: { text: string; expect: string[] }[] = linesOf(join(folder, "queries.ndjson"));
  return { index: memoryIndex(entries), queries };
}
