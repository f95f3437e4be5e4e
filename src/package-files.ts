import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A path in the installed package. This file and the bundle both lie one folder below its root. */
export function packageFile(path: string): string {
  return join(import.meta.dirname, "..", path);
}

export const VERSION: string = JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
