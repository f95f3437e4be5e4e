import { execFile } from "node:child_process";
import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort, serverFolder, serverUser } from "./programs.ts";

export interface Cluster {
  port: number;
  /** Of the database `postgres`, as its superuser, who needs no password. */
  url: string;
  /** Holds `data` and `log`. */
  folder: string;
  start(): Promise<void>;
  /** `immediate` is a crash: the next start replays the log. */
  stop(mode?: "fast" | "immediate"): Promise<void>;
  restart(mode?: "fast" | "immediate"): Promise<void>;
  /** Runs statements in the database `postgres`, and returns what psql prints. */
  psql(statement: string): Promise<string>;
  /** Starts a streaming replica, which has to be removed by itself. */
  replicate(): Promise<Cluster>;
  promote(): Promise<void>;
  remove(): Promise<void>;
}

type Settings = Record<string, string | number>;

async function run(folder: string, program: string, ...args: string[]) {
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, ...serverUser() };
  return (await promisify(execFile)(findProgram(program) ?? program, args, options)).stdout.trim();
}

async function launch(folder: string, settings: Settings): Promise<Cluster> {
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const all = { listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings, port };
  const lines = Object.entries(all).map(([name, value]) => `${name} = '${value}'\n`);
  appendFileSync(join(folder, "data/postgresql.conf"), lines.join(""));
  const control = async (...args: string[]) => void (await run(folder, "pg_ctl", "-D", "data", "-l", "log", ...args));
  await control("start");
  return {
    port,
    url,
    folder,
    start: () => control("start"),
    stop: (mode = "fast") => control("stop", "-m", mode),
    restart: (mode = "fast") => control("restart", "-m", mode),
    psql: (statement) => run(folder, "psql", "-XAtq", "-c", statement, url),
    promote: () => control("promote"),
    async replicate() {
      const copy = serverFolder();
      await run(copy, "pg_basebackup", "-d", url, "-D", "data", "-R", "--checkpoint=fast", "--no-sync");
      return launch(copy, settings);
    },
    async remove() {
      if (existsSync(join(folder, "data/postmaster.pid"))) await control("stop", "-m", "immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** A throwaway Postgres on a loopback port. `settings` go into its postgresql.conf. */
export async function startCluster(settings: Settings = {}): Promise<Cluster> {
  const folder = serverFolder();
  await run(folder, "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  return launch(folder, settings);
}
