import { randomBytes } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { TEMPLATE } from "./template.ts";

export const ENGINE = process.env.TEST_ENGINE === "postgres" ? "postgres" : "embedded";

const cleanups: (() => unknown)[] = [];

/** Runs when the test file is done, the last one first. */
export function onCleanup(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "casebook-test-"));
  onCleanup(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function onServer(statement: string) {
  const client = postgres(process.env.TEST_DATABASE_URL ?? "", { max: 1, onnotice: () => {} });
  await client.unsafe(statement).finally(() => client.end());
}

/** The settings of an empty store of its own. */
export async function newStore(engine = ENGINE): Promise<Record<string, string>> {
  const settings = { CASEBOOK_DATA_DIR: join(scratchFolder(), "data"), CASEBOOK_RATE_LIMIT: "off" };
  if (engine === "embedded") {
    cpSync(TEMPLATE, settings.CASEBOOK_DATA_DIR, { recursive: true });
    return settings;
  }
  const name = `test_${randomBytes(6).toString("hex")}`;
  await onServer(`create database ${name}`);
  onCleanup(() => onServer(`drop database ${name} with (force)`));
  const url = new URL(process.env.TEST_DATABASE_URL ?? "");
  url.pathname = `/${name}`;
  return { ...settings, DATABASE_URL: url.href };
}
