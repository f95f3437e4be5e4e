import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { KILN_ERROR, problem } from "../../support/builders.ts";
import { metric } from "../../support/faults/node.ts";
import { startServer } from "../../support/server.ts";

const MARK = "celadon";
const server = await startServer();
const token = await server.token("keeper", "admin");
const record = problem({ error: KILN_ERROR });
await server.import(record);

test("the log names each request by its id, and holds no token, lookup text or record", async () => {
  const marked = () => problem({ title: `The ${MARK} cracked`, body: `All of the ${MARK}.` });
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "lookup", arguments: { text: MARK } } };
  const replies = [
    await server.post("/api/v1/lookup", { text: MARK }, { token }),
    await server.get(`/api/v1/lookup?q=${MARK}`),
    await server.get(`/search?q=${MARK}`),
    await server.get(`/${MARK}/${MARK}`),
    await server.get("/api/v1/whoami", { token: MARK }),
    await server.post("/api/v1/problems", marked(), { token, key: MARK }),
    await server.post("/api/v1/problems", `{"title": ${MARK}`, { token }),
    await server.post("/mcp", call, { token, headers: { accept: "application/json, text/event-stream" } }),
  ];
  // The database's own error then quotes the row.
  await server.db.execute(sql`alter table revisions add constraint broken check (title !~ 'cracked') not valid`);
  const failed = await server.post("/api/v1/problems", marked(), { token });
  expect(failed.status).toBe(500);

  const lines = server.logs.map((line) => JSON.parse(line));
  for (const { status, headers } of [...replies, failed]) {
    const fields = { request_id: headers.get("x-request-id"), status, route: expect.any(String) };
    expect(lines).toContainEqual(expect.objectContaining(fields));
  }
  const fault = expect.objectContaining({ code: "23514" });
  expect(lines).toContainEqual(expect.objectContaining({ request_id: failed.body.request_id, fault }));
  for (const secret of [MARK, token]) expect(server.logs.join() + failed.text).not.toContain(secret);
});

test("the metrics count requests, latency, verdicts, cache and pool", async () => {
  const names = [
    'requests_total{route="/api/v1/lookup",status="200"}',
    'request_duration_seconds_count{route="/api/v1/lookup"}',
    'lookups_total{verdict="match"}',
    'cache_reads_total{result="hit"}',
    'cache_reads_total{result="miss"}',
  ];
  const round = async (path: string) => {
    await server.lookup(KILN_ERROR);
    for (let count = 0; count < 3; count += 1) await server.get(path);
    return Promise.all(names.map((name) => metric(server, name)));
  };
  const before = await round(`/problems/${record.id}.json`);
  const after = await round(`/problems/${record.id}.md`);
  expect(after.map((value, index) => value - (before[index] ?? 0))).toEqual([1, 1, 1, 2, 1]);
  expect(await metric(server, "cache_bytes")).toBeGreaterThan(0);
  expect([await metric(server, "pool_connections"), await metric(server, "pool_waiting_writes")]).toEqual([1, 0]);
});

test("nothing that a client sends becomes a label", async () => {
  const seriesAfter = async (word: string, method: string) => {
    const paths = [
      "",
      "problems/",
      "products/",
      "assets/",
      "desk/",
      "api/v1/records/",
      "api/v1/lookup?q=",
      "sitemaps/",
    ];
    for (const path of paths) await server.get(`/${path}${word}`, { headers: { "user-agent": word } });
    await server.get(`/${word}`, { method });
    await server.get("/metrics");
    return (await server.get("/metrics")).text.match(/^casebook_\S+/gm);
  };
  const first = await seriesAfter("stoneware", "PATCH");
  expect(await seriesAfter("earthenware", "PURGE")).toEqual(first);
  expect(first?.join()).not.toContain("stoneware");
});
