#!/usr/bin/env node
import { CommanderError } from "commander";
import { printToStderr, UsageError } from "./cli/output.ts";
import { createProgram } from "./cli/program.ts";
import { CasebookError } from "./client/index.ts";
import { readConfig } from "./config.ts";
import { SetupError } from "./model/errors.ts";

async function explain(error: unknown): Promise<string> {
  if (error instanceof CasebookError || error instanceof SetupError || error instanceof UsageError)
    return error.message;
  const { refusal, logged } = (await import("./actions/explain-error.ts")).explainError(error);
  return refusal.code === "internal_error" ? `This is a fault in Casebook: ${JSON.stringify(logged)}` : refusal.message;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await createProgram(async (command) => {
    process.exitCode = await command(readConfig());
  }).parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printToStderr(`casebook: ${await explain(error)}`);
  const isUsage = error instanceof UsageError || error instanceof CommanderError;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : isUsage ? 2 : 1;
}
