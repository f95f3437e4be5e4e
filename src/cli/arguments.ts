import { InvalidArgumentError, Option } from "commander";
import type { Config } from "../config.ts";
import type { Invocation, Variables } from "../user-settings.ts";
import type { ExitCode } from "./output.ts";

/** Runs a command with the settings, and keeps its exit code. */
export type Run = (command: (config: Config) => Promise<ExitCode>, invocation?: Invocation) => Promise<void>;

/** For a command that reads the settings itself, or must run whatever they are. */
export type RunWithEnvironment = (command: (env: Variables) => Promise<ExitCode>) => Promise<void>;

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export const revisionNumber = wholeNumber(1, 1_000_000_000);

export function requiredChoice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).makeOptionMandatory();
}

export const JSON_OPTION = ["--json", "print JSON"] as const;

export const CONNECTED_OPTION = [
  "--connected",
  "ignore DATABASE_URL, which may belong to the project that the agent works on",
] as const;
