import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { TestProject } from "vitest/node";
import { freePort } from "./free-port.ts";
import { MAIN } from "./starter-set.ts";

declare module "vitest" {
  interface ProvidedContext {
    origin: string;
  }
}

async function isReady(origin: string) {
  const reply = await fetch(`${origin}/readyz`).catch(() => undefined);
  return reply?.ok === true;
}

/** Starts the built product once for all proofs, on an empty store, as a newcomer would. */
export default async function setup(project: TestProject) {
  const data = mkdtempSync(join(tmpdir(), "casebook-starter-"));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const server = spawn(process.execPath, [MAIN, "serve", "--with-starter", "--port", `${port}`], {
    env: { CASEBOOK_DATA_DIR: data, CASEBOOK_RATE_LIMIT: "off" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(server, "close");
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });

  async function stop() {
    server.kill();
    await closed;
    rmSync(data, { recursive: true, force: true });
  }

  const deadline = Date.now() + 120_000;
  while (!(await isReady(origin))) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`The server did not become ready:\n${log}`);
    }
    await setTimeout(200);
  }
  project.provide("origin", origin);
  return stop;
}
