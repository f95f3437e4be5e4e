import { mkdirSync, readdirSync, readFileSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SWEEP_EVERY_MS = 60 * 60 * 1000;
const LIFETIME_MS = 24 * SWEEP_EVERY_MS;

/** FNV-1a, since node:crypto takes longer to load than the rest of the hook. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** State is a convenience: a folder that cannot be read, or a file that another hook took, stops nothing. */
function orNothing<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/**
 * What the hook remembers of one conversation, as one small file for each fact. Hooks run side by side, and making
 * or removing a file succeeds for only one of them. A conversation with no id remembers nothing.
 */
export class ConversationState {
  private readonly prefix: string;

  constructor(
    private readonly folder: string,
    private readonly id: string,
  ) {
    this.prefix = shortHash(id);
  }

  private fileOf(kind: string, key: string): string {
    return join(this.folder, `${this.prefix}.${kind}.${shortHash(key)}`);
  }

  private files(start: string): string[] {
    const names = orNothing(() => readdirSync(this.folder)) ?? [];
    return names.filter((name) => name.startsWith(start)).map((name) => join(this.folder, name));
  }

  count(kind: string): number {
    return this.files(`${this.prefix}.${kind}.`).length;
  }

  /** False if the fact was there already. */
  add(kind: string, key: string, value?: object): boolean {
    if (!this.id) return true;
    orNothing(() => mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
    try {
      writeFileSync(this.fileOf(kind, key), JSON.stringify(value) ?? "", { flag: "wx", mode: 0o600 });
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== "EEXIST";
    }
  }

  /** Removes the facts of a kind that are wanted, and returns those that this process removed. */
  take<Value>(kind: string, isWanted: (value: Value) => boolean): Value[] {
    const takeOne = (file: string): Value[] => {
      const value: Value = JSON.parse(readFileSync(file, "utf8"));
      if (!isWanted(value)) return [];
      unlinkSync(file);
      return [value];
    };
    return this.files(`${this.prefix}.${kind}.`).flatMap((file) => orNothing(() => takeOne(file)) ?? []);
  }

  /** Of every conversation. Looking at each file is slow, so a marker's age says when it is due. */
  removeExpired(): void {
    const ageOf = (file: string): number => Date.now() - (orNothing(() => statSync(file).mtimeMs) ?? 0);
    const marker = join(this.folder, "swept");
    if (ageOf(marker) < SWEEP_EVERY_MS) return;
    for (const file of this.files("")) if (ageOf(file) > LIFETIME_MS) orNothing(() => unlinkSync(file));
    orNothing(() => writeFileSync(marker, "", { mode: 0o600 }));
  }
}
