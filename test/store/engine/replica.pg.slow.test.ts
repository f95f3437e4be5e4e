import { beforeAll, describe, expect, test } from "vitest";
import { fullProblem, KILN_ERROR } from "../../support/builders.ts";
import { casebook } from "../../support/command.ts";
import { eventually, openLedger } from "../../support/faults/ledger.ts";
import { type Node, startNode } from "../../support/faults/node.ts";
import { type Cluster, startCluster } from "../../support/postgres/cluster.ts";
import { lacks } from "../../support/postgres/programs.ts";
import { onCleanup } from "../../support/stores.ts";

describe.skipIf(lacks("pg_ctl"))("a Postgres of its own", () => {
  let primary: Cluster;
  let node: Node;

  beforeAll(async () => {
    primary = await startCluster();
    onCleanup(primary.remove);
    node = await startNode({ DATABASE_URL: primary.url });
  });

  test.each(["fast", "immediate"] as const)("a restart (%s) under writes loses and doubles none", async (mode) => {
    const ledger = await openLedger(node, node.token);
    const stop = ledger.keepWriting(node);
    await ledger.waitForMore(20);
    await primary.stop(mode);
    expect((await node.get("/readyz")).status).toBe(503);
    await primary.start();
    await ledger.waitForMore(20);
    await stop();
    expect([...ledger.statuses].sort()).toEqual([201, 503]);
    await ledger.audit(node);
  });

  test("a node on a replica reads, refuses writes, and takes them after promotion", async () => {
    const { token } = node;
    const replica = await primary.replicate();
    onCleanup(replica.remove);
    const reader = await casebook({ DATABASE_URL: replica.url, CASEBOOK_RATE_LIMIT: "off" }).serve("--with-starter");
    const record = fullProblem();
    const title = async () => (await reader.json(`/problems/${record.id}.json`)).title;

    await node.post("/api/v1/import", record, { token });
    await eventually(title).toBe(record.title);
    await node.post("/api/v1/import", { ...record, title: "Revised on the primary" }, { token });
    await eventually(title).toBe("Revised on the primary");
    expect((await reader.lookup(KILN_ERROR)).matches[0].id).toBe(record.id);
    expect((await reader.json("/api/v1/search?q=kiln")).results[0].id).toBe(record.id);
    expect((await reader.get("/readyz")).status).toBe(200);

    const ledger = await openLedger(node, token);
    for (let count = 0; count < 5; count += 1) expect((await ledger.write(node))?.status).toBe(201);
    const exported = (await node.get("/api/v1/export", { token })).text;
    await eventually(async () => (await reader.get("/api/v1/export", { token })).text).toBe(exported);
    for (const refused of [await ledger.write(reader), await reader.post("/api/v1/import", record, { token })]) {
      expect(refused?.body).toMatchObject({ status: 503, code: "read_only", hint: expect.stringContaining("primary") });
    }

    await primary.stop("immediate");
    expect(await title()).toBe("Revised on the primary");
    await replica.promote();
    expect((await ledger.write(reader))?.status).toBe(201);
    await ledger.audit(reader);
  });
});
