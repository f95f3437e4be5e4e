// Where local copies lie, and how they are read. The hook loads this.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { IndexEntry } from "../../matching/keys.ts";
import type { CopiedProblem } from "../../model/lookup/local-copy.ts";
import type { Pitfall } from "../../model/repository/repository.ts";
import { shortHash } from "../../model/short-hash.ts";
import { DAY_MS } from "../../model/times.ts";
import { storeAddress, userFolder, type Variables } from "../../user-settings.ts";
import { ageOf, orNothing, removeOlder } from "../own-files.ts";

export const COPY_LIFETIME_MS = 7 * DAY_MS;

/** One store as one token sees it. What is quoted, and in whose name a write lands, depend on the token. */
export type Account = string;

export function accountOf(variables: Variables): Account {
  // A connection's options are no part of its address.
  return shortHash(`${storeAddress(variables).replace(/\?.*/, "")} ${variables.CASEBOOK_TOKEN ?? ""}`);
}

export interface CopyName {
  account: Account;
  /** None outside a checkout. */
  repository: string | undefined;
}

/** With the matcher's keys of each signature, which would take the hook too long to make. */
export interface CopiedProblems {
  matcher: number;
  problems: (CopiedProblem & { entries: IndexEntry[][] })[];
}

const folder = (): string => join(userFolder(), "copies");

export const accountFile = (account: Account, kind: "trouble" | "refreshing"): string =>
  join(folder(), `${account}.${kind}`);

/** `copy` has a line of pitfalls and a line of problems. `wanted` holds the repository, and is as old as the last try to refresh. */
export const copyFile = ({ account, repository = "" }: CopyName, kind: "copy" | "wanted"): string =>
  join(folder(), `${account}.${shortHash(repository)}.${kind}`);

export const hasCopy = (name: CopyName): boolean => ageOf(copyFile(name, "copy")) < COPY_LIFETIME_MS;

function readLine<Value>(name: CopyName, line: "first" | "second"): Value | undefined {
  if (!hasCopy(name)) return undefined;
  return orNothing(() => {
    const bytes = readFileSync(copyFile(name, "copy"));
    const end = bytes.indexOf("\n");
    return JSON.parse(line === "first" ? bytes.toString("utf8", 0, end) : bytes.toString("utf8", end));
  });
}

export const copiedPitfalls = (name: CopyName): Pitfall[] | undefined => readLine(name, "first");
export const copiedProblems = (name: CopyName): CopiedProblems | undefined => readLine(name, "second");

const filesOf = (account: Account): string[] =>
  (orNothing(() => readdirSync(folder())) ?? [])
    .filter((name) => name.startsWith(account))
    .map((name) => join(folder(), name));

/** The copies that a hook has wanted in the last week, the latest first. */
export function wantedCopies(account: Account): CopyName[] {
  return filesOf(account)
    .filter((file) => file.endsWith(".wanted") && ageOf(file) < COPY_LIFETIME_MS)
    .sort((a, b) => ageOf(a) - ageOf(b))
    .map((file) => ({ account, repository: orNothing(() => readFileSync(file, "utf8")) || undefined }));
}

export function removeCopiesOf(account: Account): void {
  for (const file of filesOf(account)) if (file.endsWith(".copy")) rmSync(file, { force: true });
}

export const removeAllCopies = (): void => rmSync(folder(), { recursive: true, force: true });
export const removeOldCopies = (): void => removeOlder(folder(), COPY_LIFETIME_MS);
