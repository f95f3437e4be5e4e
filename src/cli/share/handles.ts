// The hook loads this.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../model/short-hash.ts";
import { DAY_MS } from "../../model/times.ts";
import { userFolder } from "../../user-settings.ts";
import { orNothing, removeOlder, writeOwnFile } from "../own-files.ts";

/** What a handle stands for in a share. All of it is masked before it is kept. */
export interface KeptFailure {
  output: string;
  command?: string;
  repository?: string;
}

export const HANDLE_DAYS = 7;

const folder = (): string => join(userFolder(), "failures");
const fileOf = (handle: string): string => join(folder(), shortHash(handle));

export function keepFailure(handle: string, failure: KeptFailure): void {
  writeOwnFile(fileOf(handle), JSON.stringify(failure));
}

export const keptFailure = (handle: string): KeptFailure | undefined =>
  orNothing(() => JSON.parse(readFileSync(fileOf(handle), "utf8")));

export const removeOldFailures = (): void => removeOlder(folder(), HANDLE_DAYS * DAY_MS);
