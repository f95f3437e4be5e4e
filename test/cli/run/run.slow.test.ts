import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import postgres from "postgres";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../../../src/package-files.ts";
import { fullProblem, KILN_ERROR } from "../../support/builders.ts";
import { casebook, scratchFile } from "../../support/command.ts";
import { freePort } from "../../support/postgres/programs.ts";
import { startServer } from "../../support/server.ts";
import { ENGINE, newStore } from "../../support/stores.ts";

const sh = (script: string) => ["run", "--", "sh", "-c", script];
const FAILS = sh(`echo firing; echo '${KILN_ERROR}' > /dev/stderr; exit 7`);
const UNCHANGED = { code: 7, stdout: "firing\n" };
let settings: Record<string, string>;

beforeAll(async () => {
  const server = await startServer();
  await server.import(fullProblem("kiln"));
  settings = { CASEBOOK_URL: server.url };
});

test("a success passes input, arguments and output through, and adds nothing", async () => {
  const args = [...sh('cat; echo "$1 $2" >&2'), "sh", "--help", "a  b"];
  const input = `${KILN_ERROR}\r\n`.repeat(20_000);
  expect(await casebook(settings).run(args, input)).toEqual({ code: 0, stdout: input, stderr: "--help a  b\n" });
});

test("a failure keeps its status, and the answer follows on stderr and in the step's summary", async () => {
  const GITHUB_STEP_SUMMARY = scratchFile("summary.md", "Earlier.\n");
  const result = await casebook({ ...settings, GITHUB_STEP_SUMMARY, DATABASE_URL: "mysql://project" }).run(FAILS);
  expect(result).toMatchObject(UNCHANGED);
  expect(result.stderr).toMatch(/^kiln: refusing.*MATCH.*kiln unlock/s);
  expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8")).toMatch(/^Earlier.*### Casebook.*kiln unlock.*problems\/kiln>/s);
});

test("a Casebook that is down or set up wrongly changes no status", async () => {
  for (const CASEBOOK_URL of [`http://127.0.0.1:${await freePort()}`, "not an address"]) {
    const command = casebook({ CASEBOOK_URL });
    expect(await command.run(FAILS)).toMatchObject({
      ...UNCHANGED,
      stderr: expect.stringContaining("could not be asked"),
    });
    expect(await command.run(sh("true"))).toEqual({ code: 0, stdout: "", stderr: "" });
  }
});

test("a program that is missing gives 127, as in a shell", async () => {
  expect(await casebook(settings).run(["run", "--", "no-such-kiln"])).toMatchObject({
    code: 127,
    stderr: "casebook: cannot run no-such-kiln (not found).\n",
  });
});

test("a signal reaches the command, and one that ends the command ends `run`", async () => {
  const { child, done } = casebook(settings).launch(
    sh("trap 'echo bye; exit 9' TERM; echo up; while :; do sleep 0.1; done"),
  );
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await done).toEqual({ code: 9, stdout: "up\nbye\n", stderr: "" });

  const killed = casebook(settings).launch(sh("kill -TERM $$"));
  await killed.done;
  expect(killed.child.signalCode).toBe("SIGTERM");
});

test("it does not wait for a process that the command left behind", async () => {
  const { child, done } = casebook(settings).launch(sh("exec 3<&0; cat <&3 & echo started"));
  expect(await once(child, "exit")).toEqual([0, null]);
  child.stdin.end();
  expect((await done).stdout).toBe("started\n");
});

test.runIf(ENGINE === "postgres")("the project's own empty database gets no tables", async () => {
  const store = await newStore();
  expect(await casebook(store).run(FAILS)).toMatchObject(UNCHANGED);
  const sql = postgres(store.DATABASE_URL, { max: 1 });
  expect(await sql`select 1 from pg_tables where schemaname = 'public'`.finally(() => sql.end())).toHaveLength(0);
});

test.runIf(ENGINE === "embedded")(
  "with no process that holds the embedded store, its worker opens and frees it",
  async () => {
    const store = await newStore();
    const command = casebook(store);
    await command.ok(["import", "-"], JSON.stringify(fullProblem("kiln")));
    // Straight to the worker, which has no deadline that a busy machine could miss.
    const workerData = { variables: store, input: { text: `\0${KILN_ERROR}` } };
    const [reply] = await once(new Worker(packageFile("dist/lookup-worker.mjs"), { workerData }), "message");
    expect(reply.matches).toMatchObject([{ id: "kiln", verdict: "match" }]);
    expect(await command.ok(["lookup", KILN_ERROR])).toContain("MATCH");
  },
);
