import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { fullProblem, KILN_ERROR, problem } from "../../support/builders.ts";
import { BIN, casebook, environment } from "../../support/command.ts";
import { ENGINE, newStore, onCleanup } from "../../support/stores.ts";

async function stdioAgent(settings: Record<string, string>) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, "mcp"],
    env: environment(settings),
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onCleanup(() => client.close());
  const call = async (name: string, input = {}) =>
    (await client.callTool({ name, arguments: input }, { timeout: 120_000 })).structuredContent;
  return {
    client,
    call,
    pid: Number(transport.pid),
    finds: async () => expect(await call("lookup", { text: KILN_ERROR })).toMatchObject({ verdict: "match" }),
  };
}

test("stdio servers share one store, outlive each other, and hand it over to serve", async () => {
  const store = await newStore();
  const command = casebook(store);
  await command.ok(["import", "-"], JSON.stringify(fullProblem()));
  const [first, second, third] = await Promise.all([stdioAgent(store), stdioAgent(store), stdioAgent(store)]);
  await first.finds();
  await Promise.all([second.finds(), third.finds()]);
  await first.client.close();
  await second.finds();
  process.kill(second.pid, "SIGKILL");
  await third.finds();

  let starting = true;
  const started = command.serve().finally(() => {
    starting = false;
  });
  while (starting) await third.finds();
  const server = await started;
  expect((await server.lookup(KILN_ERROR)).verdict).toBe("match");
  await third.finds();
  await server.stop();
  await third.finds();
});

test("a stdio server offers writing tools only with a contributor's token", async () => {
  const store = await newStore();
  const token = (await casebook(store).ok(["token", "create", "--operator", "team", "--role", "contributor"])).trim();
  const [local, agent] = await Promise.all([stdioAgent(store), stdioAgent({ ...store, CASEBOOK_TOKEN: token })]);
  const mayReport = async ({ client }) =>
    (await client.listTools()).tools.some(({ name }) => name === "report_outcome");
  expect([await mayReport(local), await mayReport(agent)]).toEqual([false, true]);
  const guest = (await casebook(store).ok(["token", "create", "--operator", "CI", "--role", "reader"])).trim();
  expect(await mayReport(await stdioAgent({ ...store, CASEBOOK_TOKEN: guest }))).toBe(false);
  expect(await local.call("whoami")).toMatchObject({ operator_name: "local" });
  expect(await agent.call("whoami")).toMatchObject({ operator_name: "team", role: "contributor" });
});

test("commands that start together on a store that does not exist yet all land", async () => {
  const store = await newStore();
  const command = casebook({ ...store, CASEBOOK_DATA_DIR: join(store.CASEBOOK_DATA_DIR, "not", "yet") });
  const records = [problem(), problem(), problem()];
  await Promise.all(records.map((record) => command.ok(["import", "-"], JSON.stringify(record))));
  expect(await command.ok(["import", "-"], JSON.stringify(records))).toContain("0 created, 0 revised, 3 unchanged");
});

test.runIf(ENGINE === "embedded")("only the folder's owner can act as the local admin", async () => {
  const store = await newStore();
  const server = await casebook(store).serve();
  const note = join(store.CASEBOOK_DATA_DIR, "holder.json");
  const { url, credential } = JSON.parse(readFileSync(note, "utf8"));
  const status = async (origin: string, given: string) =>
    (await fetch(`${origin}/api/v1/tokens`, { headers: { "x-casebook-local": given } })).status;
  expect(statSync(note).mode & 0o077).toBe(0);
  expect([await status(url, credential), await status(url, "guess"), await status(server.url, credential)]).toEqual([
    200, 421, 401,
  ]);
});
