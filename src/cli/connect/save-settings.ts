import { mkdirSync, rmSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import {
  readUserSettings,
  SettingsFileError,
  type UserSettings,
  userFolder,
  userSettingsFile,
} from "../../user-settings.ts";

/** Replaces the entries that are given. The file holds tokens, so only its owner can read it. */
export function saveUserSettings(entries: UserSettings): void {
  const settings = { ...readUserSettings(), ...entries };
  const file = userSettingsFile();
  try {
    mkdirSync(userFolder(), { recursive: true, mode: 0o700 });
    if (settings.login || settings.agent)
      writeFileAtomic.sync(file, `${JSON.stringify(settings, null, 2)}\n`, { mode: 0o600 });
    else rmSync(file, { force: true });
  } catch (error) {
    throw new SettingsFileError(
      `Cannot write ${file} (${(error as NodeJS.ErrnoException).code}): check who owns it and its folder.`,
    );
  }
}
