import { CommanderError } from "commander";
import { CasebookError } from "../client/index.ts";
import { SetupError } from "../model/errors.ts";
import { SettingsFileError, type Variables } from "../user-settings.ts";
import { explainFileError } from "./file-errors.ts";
import { exitOnOutputError, printToStderr, UsageError } from "./output.ts";
import { createProgram } from "./program.ts";

async function explain(error: unknown): Promise<string> {
  const isExplained = [CasebookError, SetupError, SettingsFileError, UsageError].some((kind) => error instanceof kind);
  if (isExplained) return (error as Error).message;
  const ofFile = explainFileError(error, "a file");
  if (ofFile) return ofFile;
  const { refusal, logged } = (await import("../actions/explain-error.ts")).explainError(error);
  return refusal.code === "internal_error" ? `This is a fault in Casebook: ${JSON.stringify(logged)}` : refusal.message;
}

/** Runs the command that the process was given, and sets its exit code. */
export async function runProgram(env: Variables): Promise<void> {
  process.stdout.on("error", exitOnOutputError);
  try {
    await createProgram(async (command) => {
      process.exitCode = await command(env);
    }).parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) printToStderr(`casebook: ${await explain(error)}`);
    const isUsage = error instanceof UsageError || error instanceof CommanderError;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : isUsage ? 2 : 1;
  }
}
