import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/api/operations.ts";
import { createClient } from "../../src/client/index.ts";
import { packageFile } from "../../src/package-files.ts";
import { fullProblem, KILN_ERROR, problem } from "../support/builders.ts";
import { startServer } from "../support/server.ts";

const server = await startServer();
const client = createClient({ url: `${server.url}/`, token: await server.token("Potters", "admin") });
await client.importRecords([fullProblem("kiln")] as never);

test("every operation has a route, an OpenAPI entry and a method", async () => {
  const { paths } = await server.json("/openapi.json");
  const documented = Object.entries<object>(paths)
    .filter(([path]) => path.startsWith("/api/"))
    .flatMap(([, methods]) => Object.values(methods).map(({ operationId }) => operationId));
  expect(documented.sort()).toEqual(Object.keys(OPERATIONS).sort());
  expect(Object.keys(client).sort()).toEqual(documented);
});

test("it sends ids, queries, bodies, keys and files, and gives streams", async () => {
  expect((await client.getRecord("kiln", { limit: 1 })).pagination.children.limit).toBe(1);
  const first = await client.markReviewed("kiln", {}, { key: "a/b?c" });
  expect([first.id, (await client.getReceipt("a/b?c")).action]).toEqual(["kiln", "reviewed"]);
  const file = new TextEncoder().encode(JSON.stringify(problem()));
  expect(await client.importRecords(file, { query: { dry_run: true } })).toMatchObject({ created: 1 });
  expect((await client.listProblems()).pagination.total).toBe(1);
  expect(await new Response(await client.exportStore()).text()).toContain('"id":"kiln-fix"');
});

test.each(["missing", "..", "", "../tokens", "kiln?x#"])(
  "the id %j stays an id, and is refused with a code",
  async (id) => {
    await expect(client.getRecord(id)).rejects.toMatchObject({ name: "CasebookError", code: "not_found", status: 404 });
  },
);

test.each([200, 502])("a %i from something else is named as that", async (status) => {
  const other = createClient({ url: "", fetch: async () => new Response("<html>", { status }) });
  await expect(other.whoami()).rejects.toMatchObject({ code: "unexpected_reply", status });
});

test("the built client needs nothing of Node", async () => {
  const { code } = transformSync(readFileSync(packageFile("dist/client.mjs"), "utf8"), {
    format: "iife",
    globalName: "built",
  });
  const browser = createContext({ fetch, URLSearchParams });
  runInContext(code, browser);
  expect((await browser.built.createClient({ url: server.url }).lookup({ text: KILN_ERROR })).verdict).toBe("match");
});
