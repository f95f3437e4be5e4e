import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { packageFile } from "../../src/package-files.ts";
import { timed } from "./figures.ts";

const BIN = packageFile("dist/main.js");

export type Settings = Record<string, string>;

/** Aborted when the run ends, however it ends, which stops every process that it started. */
export const ending = new AbortController();

const optionsFor = (settings: Settings) => ({
  // The rate limiter stays on, with a limit that no run reaches.
  env: { PATH: process.env.PATH, CASEBOOK_RATE_LIMIT: "999999999", ...settings },
  signal: ending.signal,
});

export function run(program: string, args: string[], settings: Settings = {}) {
  return promisify(execFile)(program, args, { ...optionsFor(settings), maxBuffer: 64 * 2 ** 20 });
}

const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** Runs a command of the built executable to its end, and fails unless it succeeds. */
export async function casebook(store: Settings, ...args: string[]) {
  const { value, ms } = await timed(() => run(process.execPath, ["--import", PRINT_PEAK, BIN, ...args], store));
  return { stdout: value.stdout.trim(), seconds: ms / 1000, peakMb: Number(/\d+\s*$/.exec(value.stderr)) / 1024 };
}

async function listening(child: ChildProcess) {
  // Ending the run aborts the child, which is reported as an error.
  child.on("error", () => undefined);
  const closed = new Promise((resolve) => child.on("close", resolve));
  const [said] = await Promise.race([once(child.stdout ?? child, "data"), closed.then(() => [""])]);
  const url = /http:[^\s,]+/.exec(String(said))?.[0];
  if (!url) throw new Error(`${child.spawnargs.join(" ")} did not start`);
  /** Returns the most memory that the process ever held, in MB. */
  const stop = async () => {
    const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    child.kill();
    await closed;
    return Number(peak) / 1024;
  };
  return { url, stop };
}

export function startServer(store: Settings, logFile: string) {
  const stdio = ["ignore", "pipe", openSync(logFile, "a")] as const;
  return listening(spawn(process.execPath, [BIN, "serve", "--port", "0"], { ...optionsFor(store), stdio: [...stdio] }));
}

const BARE_SERVER = `
  const body = require("node:fs").readFileSync(0);
  const headers = { "content-type": "text/plain", "content-length": body.length };
  const server = require("node:http").createServer((_, response) => response.writeHead(200, headers).end(body));
  server.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

/** node:http alone, answering every request with `body`. */
export function startBareServer(body: string) {
  const child = spawn(process.execPath, ["-e", BARE_SERVER], optionsFor({}));
  child.stdin.end(body);
  return listening(child);
}
