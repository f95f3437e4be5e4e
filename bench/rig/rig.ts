import assert from "node:assert/strict";
import { createWriteStream, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { findProgram } from "../../test/support/postgres/programs.ts";
import { knownErrors } from "../corpus/errors.ts";
import { fullRecord, SOLVED_EVERY, shortRecord } from "../corpus/records.ts";
import { casebook, run, type Settings, startServer } from "./processes.ts";

const RECORDS = { full: fullRecord, short: shortRecord };
type Size = keyof typeof RECORDS;

/** What the scenarios share: a Postgres at `clusterUrl`, a scratch folder, and the corpora and stores made so far. */
export class Rig {
  /** The peak memory, in MB, of each server that ran on Postgres. */
  readonly serverPeaks: number[] = [];

  private readonly imports = new Map<string, Awaited<ReturnType<typeof casebook>>>();

  constructor(
    private readonly clusterUrl: string,
    readonly folder: string,
    private readonly scale: number,
  ) {}

  scaled(count: number) {
    return Math.ceil(count * this.scale);
  }

  async psql({ DATABASE_URL }: Settings, ...statements: string[]) {
    const commands = statements.flatMap((statement) => ["-c", statement]);
    const args = ["-XAtq", "-v", "ON_ERROR_STOP=1", ...commands, DATABASE_URL ?? this.clusterUrl];
    return (await run(findProgram("psql") ?? "psql", args)).stdout.trim();
  }

  private database(name: string) {
    return { DATABASE_URL: new URL(name, this.clusterUrl).href };
  }

  /** It replaces any of the same name. The checkpoint keeps earlier writing out of the next measurement. */
  async emptyDatabase(name: string) {
    await this.psql({}, `drop database if exists ${name}`, `create database ${name}`, "checkpoint");
    return this.database(name);
  }

  /** An NDJSON file of the first `count` problems. */
  async corpus(size: Size, count: number) {
    const file = join(this.folder, `${size}-${count}.ndjson`);
    function* lines() {
      let number = 0;
      for (const error of knownErrors(count)) yield `${JSON.stringify(RECORDS[size](number++, error))}\n`;
    }
    if (!existsSync(file)) await pipeline(lines, createWriteStream(file));
    return file;
  }

  async importInto(store: Settings, size: Size, count: number) {
    const result = await casebook(store, "import", "--json", await this.corpus(size, count));
    const { created, warnings } = JSON.parse(result.stdout);
    const solutions = size === "full" ? count : Math.ceil(count / SOLVED_EVERY);
    assert.deepEqual({ created, warnings }, { created: count + solutions, warnings: [] });
    return result;
  }

  /** Imports a corpus into an empty database, which `filled` then hands out. */
  async fill(size: Size, count: number) {
    const result = await this.importInto(await this.emptyDatabase(`${size}_${count}`), size, count);
    this.imports.set(`${size}_${count}`, result);
    return result;
  }

  /** The time and memory of the last import of this corpus. */
  async lastFill(size: Size, count: number) {
    return this.imports.get(`${size}_${count}`) ?? this.fill(size, count);
  }

  /** A database that holds this corpus, and that autovacuum has nothing left to do in. */
  async filled(size: Size, count: number) {
    const name = `${size}_${count}`;
    if (!(await this.psql({}, `select 1 from pg_database where datname = '${name}'`))) await this.fill(size, count);
    await this.psql(this.database(name), "vacuum analyze", "checkpoint");
    return this.database(name);
  }

  async serving<Value>(store: Settings, use: (url: string) => Promise<Value>) {
    const log = join(this.folder, "server.log");
    const server = await startServer(store, log);
    const value = await use(server.url);
    const peakMb = await server.stop();
    if (store.DATABASE_URL) this.serverPeaks.push(peakMb);
    rmSync(log, { force: true });
    return { value, peakMb };
  }
}
