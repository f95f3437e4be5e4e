import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const CREDENTIAL_HEADER = "x-casebook-local";
export const HAND_OVER_PATH = "/local/hand-over";

/** The holder answers with this status when it has not looked at a request, which can then go to the next holder. */
export const NOT_THE_HOLDER = 421;

/** How to reach the process that holds the embedded store. Whoever can read it could read the store's files too. */
export interface HolderNote {
  url: string;
  credential: string;
}

const notePath = (dataDir: string): string => join(dataDir, "holder.json");

export function leaveNote(dataDir: string, note: HolderNote): void {
  const unfinished = `${notePath(dataDir)}.new`;
  writeFileSync(unfinished, JSON.stringify(note), { mode: 0o600 });
  renameSync(unfinished, notePath(dataDir));
}

/** Throws when there is none. */
export function readNote(dataDir: string): HolderNote {
  return JSON.parse(readFileSync(notePath(dataDir), "utf8"));
}

export function removeNote(dataDir: string): void {
  rmSync(notePath(dataDir), { force: true });
}

/** The holder's reply, or nothing while there is no holder that answers. */
export async function askHolder(dataDir: string, path: string, init: RequestInit = {}): Promise<Response | undefined> {
  try {
    const { url, credential } = readNote(dataDir);
    const reply = await fetch(url + path, {
      ...init,
      headers: { ...init.headers, [CREDENTIAL_HEADER]: credential, connection: "close" },
    });
    return reply.status === NOT_THE_HOLDER ? undefined : reply;
  } catch {
    return undefined;
  }
}
