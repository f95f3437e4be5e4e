import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { beforeAll, expect, test } from "vitest";
import { KILN_ERROR, problem } from "../../support/builders.ts";
import { casebook } from "../../support/command.ts";
import { eventually, openLedger } from "../../support/faults/ledger.ts";
import { metric, type Node, startNode } from "../../support/faults/node.ts";
import type { Reply } from "../../support/http-client.ts";
import { startProxy } from "../../support/postgres/tcp-proxy.ts";
import { newStore } from "../../support/stores.ts";

let store: Record<string, string>;
let proxy: Awaited<ReturnType<typeof startProxy>>;
let node: Node;

beforeAll(async () => {
  store = await newStore("postgres");
  proxy = await startProxy(store.DATABASE_URL ?? "");
  node = await startNode({ DATABASE_URL: proxy.url });
});

/** The stated bound is 4 seconds. Without the node's own watch, a silent database takes over a minute. */
const promptly = <Value>(reply: Promise<Value>) =>
  Promise.race([reply, sleep(20_000, undefined, { ref: false }).then(() => Promise.reject(new Error("No answer")))]);

function expectAway(reply: Reply | undefined) {
  expect(reply?.status).toBe(503);
  expect(reply?.headers.get("retry-after")).toBe("2");
  expect(reply?.headers.get("cache-control")).toBe("no-store");
}

test.each([
  { when: "before", landed: 0, replayed: null },
  { when: "after", landed: 1, replayed: "true" },
] as const)(
  "a write whose connection is cut $when commit lands once on a retry",
  async ({ when, landed, replayed }) => {
    const ledger = await openLedger(node, node.token);
    const shown = async () => (await node.json(`/problems/${ledger.id}.json`)).feedback.length;
    expect(await shown()).toBe(0);
    const key = ledger.nextKey();
    proxy.cutCommit(when);
    const lost = await ledger.send(node, key);
    expectAway(lost);
    expect(lost?.body.hint).toContain("same Idempotency-Key");
    expect(await ledger.stored(node)).toHaveLength(landed);

    expect((await ledger.send(node, key))?.headers.get("idempotent-replayed")).toBe(replayed);
    await eventually(shown).toBe(1);
    await ledger.audit(node);
  },
);

test.each(["refuse", "silence"] as const)("the node answers 503 and then recovers: %s", async (fault) => {
  const { token } = node;
  const record = problem({ error: KILN_ERROR });
  const path = `/problems/${record.id}`;
  await node.post("/api/v1/import", record, { token });
  const { headers } = await node.get(`${path}.json`);
  const hits = () => metric(node, 'cache_reads_total{result="hit"}');
  const hitsBefore = await hits();
  await eventually(() => node.get(`${path}.json`).then(hits)).toBeGreaterThan(hitsBefore);
  const ledger = await openLedger(node, token);
  const stop = ledger.keepWriting(node);
  await ledger.waitForMore(10);

  proxy[fault]();
  // The cache is trusted for one second more.
  await sleep(1000);
  const pages = ["/readyz", "/", path, `${path}.json`, `${path}.md`, "/problems/never-stored.json", "/sitemap.xml"];
  const calls = ["search?q=kiln", "changes", "problems"].map((route) => `/api/v1/${route}`);
  const askAll = () =>
    Promise.all([
      ...[...pages, ...calls].map((address) => node.get(address)),
      node.get(`${path}.json`, { headers: { "if-none-match": headers.get("etag") ?? "" } }),
      node.get("/api/v1/whoami", { token }),
      node.post("/api/v1/lookup", { text: KILN_ERROR }),
      ledger.write(node),
    ]);
  // First those that the fault overtakes, and then those that come once it is known.
  for (const reply of [...(await promptly(askAll())), ...(await promptly(askAll()))]) expectAway(reply);
  expect((await node.get("/healthz")).status).toBe(200);
  expect((await node.get("/metrics")).status).toBe(200);
  await promptly(stop());

  await proxy.mend();
  await eventually(async () => (await node.get("/readyz")).status).toBe(200);
  await ledger.audit(node);
  expect([...ledger.statuses].sort()).toEqual([201, 503]);
  await eventually(() => node.output.stderr.match(/database is \w+/g)?.at(-1)).toBe("database is back");
});

test("what changed while the node was cut off is not served from its cache afterwards", async () => {
  const record = problem();
  const title = async () => (await node.json(`/problems/${record.id}.json`)).title;
  await node.post("/api/v1/import", record, { token: node.token });
  expect([await title(), await sleep(500).then(title)]).toEqual([record.title, record.title]);
  proxy.refuse();
  await casebook(store).ok(["import", "-"], JSON.stringify({ ...record, title: "Changed meanwhile" }));
  // As on a promoted replica, which gives out again the numbers of the writes that it missed.
  const direct = postgres(store.DATABASE_URL ?? "", { max: 1 });
  await direct`update records set generation = 1 where id = ${record.id}`.finally(() => direct.end());
  await sleep(1000);
  await proxy.mend();
  await eventually(title).not.toBe("Database unavailable");
  expect(await title()).toBe("Changed meanwhile");
});

test("a write behind a stuck one gets 503, and a database that is only slow is not cut off", async () => {
  const ledger = await openLedger(node, node.token);
  const stuck = postgres(store.DATABASE_URL ?? "", { max: 1 });
  await stuck.begin(async (tx) => {
    await tx`select from store_state for update`;
    const waiting = ledger.write(node);
    expect((await node.get(`/problems/${ledger.id}.json`)).status).toBe(200);
    expectAway(await waiting);
    expect((await waiting)?.body.code).toBe("overloaded");
  });
  await stuck.end();
  await ledger.audit(node);
});

test("a node neither hangs at its start nor at its stop while the database is silent", async () => {
  proxy.silence();
  const [started, stopped] = await promptly(
    Promise.all([casebook({ DATABASE_URL: proxy.url }).run(["serve", "--port", "0"]), node.stop()]),
  );
  expect(started).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot use the Postgres at") });
  expect(stopped.code).toBe(0);
});
