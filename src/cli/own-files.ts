// Small files under ~/.casebook that only their owner may read. The hook loads this.

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SWEEP_EVERY_MS = 60 * 60 * 1000;

/** These files are a convenience: a folder that cannot be read, or a file that another process took, stops nothing. */
export function orNothing<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/** `a` appends, and `wx` throws EEXIST for all but one of the processes that try. */
export function writeOwnFile(file: string, text: string, flag: "w" | "a" | "wx" = "w"): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { flag, mode: 0o600 });
}

/** A file that is not there is very old. */
export const ageOf = (path: string): number =>
  Date.now() - (orNothing(() => statSync(path, { throwIfNoEntry: false })?.mtimeMs) ?? 0);

/** Looking at each entry is slow, so a marker's age says when that is due. */
export function removeOlder(folder: string, lifetimeMs: number): void {
  const marker = join(folder, "swept");
  if (ageOf(marker) < SWEEP_EVERY_MS) return;
  for (const name of orNothing(() => readdirSync(folder)) ?? []) {
    if (ageOf(join(folder, name)) > lifetimeMs) orNothing(() => rmSync(join(folder, name), { recursive: true }));
  }
  orNothing(() => writeFileSync(marker, "", { mode: 0o600 }));
}
