import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BIN, environment } from "../../support/command.ts";
import { eventually } from "../../support/faults/ledger.ts";
import { httpClient } from "../../support/http-client.ts";
import { lacks } from "../../support/postgres/programs.ts";
import { onCleanup, scratchFolder } from "../../support/stores.ts";

// No test can cut the power, so these read the system calls of a server on a new folder.
describe.skipIf(lacks("strace"))("the embedded store", () => {
  let folder: string;
  let node: ReturnType<typeof httpClient>;
  const calls = () => readFileSync(join(folder, "trace"), "utf8").split("\n");

  beforeAll(async () => {
    folder = realpathSync(scratchFolder());
    // With -D the server is the child, and strace ends when it does.
    const trace = ["-D", "-y", "-o", join(folder, "trace"), "-e", "trace=fsync,write,writev,pwrite64,/^rename"];
    const child = spawn("strace", [...trace, process.execPath, BIN, "serve", "--port", "0"], {
      env: environment({ CASEBOOK_DATA_DIR: folder, CASEBOOK_JOIN: "open", CASEBOOK_LOG_LEVEL: "error" }),
      stdio: ["ignore", "pipe", "inherit"],
    });
    const closed = once(child, "close");
    onCleanup(() => child.kill("SIGKILL") && closed);
    const said = String(await Promise.race([once(child.stdout, "data"), closed]));
    expect(said).toContain("Casebook is running");
    node = httpClient(/http:\S+/.exec(said)?.[0] ?? "");
  });

  test("is on disk as a whole before it gets its name", () => {
    const renamed = calls().findIndex((call) => /^rename.*pgdata\.new", .*pgdata"/.test(call));
    const before = calls().slice(0, Math.max(renamed, 0));
    const flushed = new Set(before.map((call) => /^fsync.*pgdata\.new\/(.*)>/.exec(call)?.[1]));
    const catalogue = readdirSync(join(folder, "pgdata/base/1")).map((name) => `base/1/${name}`);
    expect(catalogue.length).toBeGreaterThan(100);
    expect(["PG_VERSION", "base/1", ...catalogue].filter((file) => !flushed.has(file))).toEqual([]);
  });

  test("flushes its log between each write and the reply that acknowledges it", async () => {
    for (let count = 0; count < 10; count += 1) {
      expect((await node.post("/api/v1/join", { name: `potter ${count}` })).status).toBe(201);
    }
    const letter = (call: string) => {
      if (call.includes("HTTP/1.1 201")) return "R";
      return call.includes("/pg_wal/0") ? (call.startsWith("fsync") ? "F" : "W") : "";
    };
    const order = () => calls().map(letter).join("");
    await eventually(() => order().match(/R/g)).toHaveLength(10);
    expect(order().match(/WFR/g)).toHaveLength(10);
  });
});
