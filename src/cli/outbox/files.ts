// What could not be sent, a file each. The hook loads this.

import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import type { OutcomeInput } from "../../model/evidence/evidence.ts";
import type { LookupInput } from "../../model/lookup/lookup.ts";
import type { ShareInput } from "../../model/share/share.ts";
import { shortHash } from "../../model/short-hash.ts";
import { DAY_MS } from "../../model/times.ts";
import { userFolder } from "../../user-settings.ts";
import type { Account } from "../local-copy/files.ts";
import { ageOf, orNothing, removeOlder, writeOwnFile } from "../own-files.ts";

export const OUTBOX_DAYS = 30;

/** Masked already. Its idempotency key makes it land once. */
export type Write = { key: string } & (
  | { kind: "share"; body: ShareInput }
  | { kind: "report"; id: string; body: z.input<typeof OutcomeInput> }
);

/** A failure that the copy answered. The store counts it when it is asked about the record's own signature. */
export type Strike = { kind: "strike"; body: LookupInput };

/** A write that the store refused is `refused` until an agent has been told, and then `told`. */
type Stage = "write" | "strike" | "refused" | "told";

const folder = (): string => join(userFolder(), "outbox");

/** The oldest first. */
export function waitingFiles(account: Account, stage: Stage): string[] {
  return (orNothing(() => readdirSync(folder())) ?? [])
    .filter((name) => name.startsWith(account) && name.endsWith(`.${stage}`))
    .map((name) => join(folder(), name))
    .sort((a, b) => ageOf(b) - ageOf(a));
}

export const hasWaitingWrites = (account: Account): boolean => waitingFiles(account, "write").length > 0;

export const readWaiting = <Item>(file: string): Item | undefined =>
  orNothing(() => JSON.parse(readFileSync(file, "utf8")));

/** Returns the key under which it waits: the same write, given again, waits once and under its first. */
export function keepWrite(account: Account, { key, ...write }: Write): string {
  const file = join(folder(), `${account}.${shortHash(JSON.stringify(write))}.write`);
  const earlier = readWaiting<Write>(file);
  if (!earlier) writeOwnFile(file, JSON.stringify({ key, ...write }));
  return earlier?.key ?? key;
}

export function keepStrike(account: Account, body: LookupInput): void {
  const strike: Strike = { kind: "strike", body };
  writeOwnFile(
    join(folder(), `${account}.${shortHash(`${Date.now()} ${Math.random()}`)}.strike`),
    JSON.stringify(strike),
  );
}

/** The file's new name. Of processes that try side by side, one gets it. */
export function moveTo(stage: Stage, file: string): string | undefined {
  const moved = file.replace(/\w+$/, stage);
  return orNothing(() => {
    renameSync(file, moved);
    return moved;
  });
}

export const removeOldWaiting = (): void => removeOlder(folder(), OUTBOX_DAYS * DAY_MS);
