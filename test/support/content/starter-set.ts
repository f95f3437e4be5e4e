import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { memoryIndex } from "../memory-index.ts";

export const PROJECT = fileURLToPath(new URL("../../..", import.meta.url));
export const CONTENT = join(PROJECT, "content");
export const MAIN = join(PROJECT, "dist/main.js");

export function tools() {
  return readdirSync(CONTENT).sort();
}

export function recordIds(tool: string) {
  return readdirSync(join(CONTENT, tool))
    .map((file) => basename(file, ".md"))
    .sort();
}

/** Every signature of the set. */
export function starterSignatures() {
  return tools().flatMap((tool) =>
    recordIds(tool).flatMap((problemId) => {
      const file = readFileSync(join(CONTENT, tool, `${problemId}.md`), "utf8");
      const { title, product } = parse(file.split(/^---$/m)[1]);
      const [, list] = /## Exact error or signature\s+([^#]*)/.exec(file);
      return list
        .trim()
        .split(/\r?\n/)
        .map((item) => ({ problemId, title, product, text: item.slice(2) }));
    }),
  );
}

export const starterIndex = () => memoryIndex(starterSignatures());
