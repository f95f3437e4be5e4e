import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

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
