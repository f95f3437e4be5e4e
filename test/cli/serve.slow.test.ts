import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, casebook, environment, scratchFile } from "../support/command.ts";
import { ENGINE, newStore } from "../support/stores.ts";

const oneSentence = (pattern: RegExp) => ({
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^casebook: .*${pattern.source}.*\\.\\n$`)),
});

test("the starter records are added once, and an editor's changes to them stay", async () => {
  const command = casebook(await newStore());
  const first = await command.serve("--with-starter");
  const { results, pagination } = await first.json("/api/v1/problems");
  expect(pagination.total).toBeGreaterThanOrEqual(40);
  await command.ok(["import", "-"], JSON.stringify({ id: results[0].id, kind: "problem", title: "Our own title" }));
  await command.ok(["record", "withdraw", results[1].id, "--reason", "Not for us"]);
  const feed = await first.json("/api/v1/changes?limit=1000");
  expect(await first.stop()).toMatchObject({ code: 0, stdout: `Casebook is running at ${first.url}\n` });
  expect(await (await command.serve("--with-starter")).json("/api/v1/changes?limit=1000")).toEqual(feed);
});

test("a port in use says so, and links use the public address", async () => {
  const command = casebook({ ...(await newStore()), CASEBOOK_PUBLIC_URL: "https://cases.example.com/" });
  const server = await command.serve();
  expect((await server.get("/robots.txt")).text).toContain("https://cases.example.com/sitemap.xml");
  expect(await command.run(["serve", "--port", new URL(server.url).port])).toMatchObject(
    oneSentence(/is in use.*--port/),
  );
  if (ENGINE === "embedded")
    expect(await command.run(["serve", "--port", "0"])).toMatchObject(oneSentence(/served already/));
});

test.runIf(ENGINE === "embedded")("a set-up that cannot work is explained in one sentence", async () => {
  const store = await newStore();
  const stopped = await casebook(store).serve();
  await stopped.stop();
  const closedPort = new URL(stopped.url).host;
  writeFileSync(join(store.CASEBOOK_DATA_DIR, "pgdata", "PG_VERSION"), "99\n");
  const cases: [Record<string, string>, RegExp][] = [
    [
      { DATABASE_URL: `postgres://me:hidden@${closedPort}/db` },
      /Cannot use the Postgres at 127.0.0.1:\d+ .*DATABASE_URL/,
    ],
    [{ CASEBOOK_URL: stopped.url }, /Cannot reach .*CASEBOOK_URL/],
    [{ CASEBOOK_DATA_DIR: scratchFile("a-file", "") }, /Cannot write to .*CASEBOOK_DATA_DIR/],
    [{ CASEBOOK_RATE_LIMIT: "fast" }, /CASEBOOK_RATE_LIMIT must be/],
    [{ CASEBOOK_PRIVATE: "true", CASEBOOK_JOIN: "open" }, /unset one/],
    [{}, /embedded Postgres 99.*export it/],
  ];
  for (const [settings, pattern] of cases) {
    const result = await casebook({ ...store, ...settings }).run(["lookup", "an error"]);
    expect(result).toMatchObject(oneSentence(pattern));
    expect(result.stderr).not.toContain("hidden");
  }
});

test("on every address and with no public one, links name localhost, and the log says so", async () => {
  const server = await casebook(await newStore()).serve("--host", "0.0.0.0");
  expect((await server.get("/robots.txt")).text).toMatch(/http:\/\/localhost:\d+\/sitemap\.xml/);
  expect((await server.stop()).stderr).toContain("set CASEBOOK_PUBLIC_URL");
});

test.runIf(existsSync("/dev/full"))("output that meets a full disk is explained in one sentence", async () => {
  const full = openSync("/dev/full", "w");
  const options = { env: environment(await newStore()), stdio: ["ignore", full, "pipe"], encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, [BIN, "export"], options);
  closeSync(full);
  expect({ code: status, stdout: "", stderr }).toMatchObject(oneSentence(/the disk is full/));
});

test("the log has one line for each request, up to the last before a stop", async () => {
  const server = await casebook(await newStore()).serve();
  const ids: unknown[] = [];
  // Enough to fill the log's buffer more than once.
  for (let count = 0; count < 400; count += 1) ids.push((await server.get("/healthz")).headers.get("x-request-id"));
  const { stderr } = await server.stop();
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ route }) => route === "/healthz").map(({ request_id }) => request_id)).toEqual(ids);
});
