import { accessSync, closeSync, constants, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { SetupError } from "../../model/errors.ts";

/** A native module, loaded only here so that everything but the embedded store runs where it has no build. */
function loadLocks(): { tryLock(descriptor: number): boolean } {
  try {
    return createRequire(import.meta.url)("fs-native-extensions");
  } catch {
    throw new SetupError(
      "The embedded store's file lock has no build for this system, as on Alpine: set DATABASE_URL or CASEBOOK_URL.",
    );
  }
}

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
    // Windows locks no file that is open only for appending.
    return openSync(join(dataDir, "lock"), "a+", 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write to ${dataDir} (${code}): set CASEBOOK_DATA_DIR to a folder that you own.`);
  }
}

/** Returns the way to release it, or nothing if another process holds it. The system frees it when a process dies. */
export function tryLockFolder(dataDir: string): (() => void) | undefined {
  const { tryLock } = loadLocks();
  const file = openLockFile(dataDir);
  try {
    if (tryLock(file)) return () => closeSync(file);
  } catch (error) {
    // This is how Windows says that the lock is held.
    if ((error as NodeJS.ErrnoException).code !== "EBUSY") throw error;
  }
  closeSync(file);
  return undefined;
}
