import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { problem } from "../support/builders.ts";
import { startScene } from "../support/scene.ts";

const { server, editor } = await startScene();

test.each([
  ["text/html;q=0", "problem+json"],
  ["text/html;q=0, */*", "problem+json"],
  ["application/json, text/html;q=0.5", "problem+json"],
  ["*/*", "problem+json"],
  ["text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"],
  ["TEXT/HTML, */*", "text/html"],
])("for Accept: %s, an error is %s", async (accept, type) => {
  expect((await server.get("/absent", { headers: { accept } })).headers.get("content-type")).toContain(type);
});

test("a browser on an allowed origin may call MCP and read the reply, and one on another may not", async () => {
  const origin = "http://localhost:6274";
  const preflight = await server.get("/mcp", { method: "OPTIONS", headers: { origin } });
  expect(preflight.headers.get("access-control-allow-headers")).toMatch(/Authorization.*Mcp-Protocol-Version/);
  const list = (from: string) =>
    server.post(
      "/mcp",
      { jsonrpc: "2.0", id: 1, method: "tools/list" },
      { headers: { origin: from, accept: "application/json, text/event-stream" } },
    );
  const reply = await list(origin);
  expect([reply.status, reply.headers.get("access-control-allow-origin")]).toEqual([200, "*"]);
  expect((await list("https://elsewhere.example")).status).toBe(403);
});

test("a key in quotes is the same key without them, also where an earlier release kept the quotes", async () => {
  const [first, second] = [problem(), problem()];
  await editor.must("problems", first, '"new"');
  expect((await editor.get("operations/new")).body).toMatchObject({ key: "new", status: 201 });
  await editor.must("problems", second, "old");
  await server.db.execute(sql`update receipts set key = '"old"' where key = 'old'`);
  for (const [record, key] of [
    [first, "new"],
    [second, "old"],
  ]) {
    for (const spelling of [key, `"${key}"`]) {
      expect((await editor.get(`operations/${spelling}`)).status).toBe(200);
      expect((await editor.post("problems", record, spelling)).headers.get("idempotent-replayed")).toBe("true");
    }
  }
});
