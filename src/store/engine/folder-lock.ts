import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { SetupError } from "../../model/errors.ts";

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(join(dataDir, "lock"), "a", 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write to ${dataDir} (${code}): set CASEBOOK_DATA_DIR to a folder that you own.`);
  }
}

/** Returns the way to release it, or nothing if another process holds it. The system frees it when a process dies. */
export function tryLockFolder(dataDir: string): (() => void) | undefined {
  const file = openLockFile(dataDir);
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  return undefined;
}
