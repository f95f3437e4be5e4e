import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { DOCUMENT_VERSION } from "../../src/render/finished.ts";
import { rows } from "../../src/store/engine/sql.ts";
import { fullProblem, problem } from "../support/builders.ts";
import { type Server, startServer } from "../support/server.ts";

const stored = (server: Server) => rows(server.db, sql`select * from documents order by problem_id`);

test("a problem's stored JSON is the one made on request, through every change and on any date", async () => {
  const server = await startServer({ CASEBOOK_CACHE_MB: "0" });
  const lookalike = 'Marks "\\u0000, \u0001 and $& stay — as typed';
  const steps = [
    () => server.import([fullProblem("kiln"), problem({ id: "wheel" }), problem({ id: "twin" })]),
    () => server.admin("records/kiln/revisions", { base_revision: 1, summary: "Retitle", title: lookalike }),
    () => server.admin("records/kiln-fix/revisions", { base_revision: 1, summary: "Retitle", title: "Unlock" }),
    () => server.admin("records/kiln/relations", { type: "related", id: "wheel" }),
    () => server.admin("records/wheel/revisions", { base_revision: 1, summary: "Retitle", title: "Wheel wobbles" }),
    () => server.admin("records/kiln/suppress", { revision: 1, reason: "Private" }),
    () => server.admin("records/twin/merge", { into: "kiln" }),
    ...["2026-02-01", "2026-04-01", "2026-10-01", "2028-01-01"].map((day) => async () => server.setDate(day)),
    () => server.admin("records/kiln/reviewed"),
    () => server.admin("records/kiln/withdraw", { reason: "Wrong" }),
  ];
  const tags = new Map<string, string | null>();
  for (const step of steps) {
    await step();
    const { text, headers } = await server.get("/problems/kiln.json");
    expect(await stored(server)).toContainEqual(expect.objectContaining({ problem_id: "kiln" }));
    expect(text).toBe((await server.get("/api/v1/records/kiln")).text);
    tags.set(text, headers.get("etag"));
  }
  expect(new Set(tags.values()).size).toBe(tags.size);
  expect(JSON.stringify(await stored(server))).not.toMatch(/Kiln refuses to glaze/);
});

test("documents too large for one statement are all stored, whole", async () => {
  const server = await startServer();
  const ids = ["a", "b", "c", "d", "e", "f", "g"];
  const entry = 'A "quoted" word. '.repeat(12_000).trim();
  await server.import(ids.map((id) => problem({ id, data: { pack: { current_understanding: [entry] } } })));
  const found = await rows(server.db, sql`select problem_id as id, length(text) as size from documents order by 1`);
  expect(found.map(({ id }) => id)).toEqual(ids);
  expect(found.reduce((sum, { size }) => sum + size, 0)).toBeGreaterThan(2.5 * 2 ** 20);
  for (const id of ids) expect((await server.json(`/problems/${id}.json`)).body).toContain(entry);
});

test("evidence shows at once, since a problem that has any is made on request", async () => {
  const server = await startServer();
  await server.import(fullProblem("kiln"));
  await server.admin("solutions/kiln-fix/outcomes", { revision: 1, result: "worked", environment: { os: "linux" } });
  expect(await stored(server)).toEqual([]);
  expect((await server.json("/problems/kiln.json")).outcomes).toHaveLength(1);
});

test("when the stored JSON of the same record differs, DOCUMENT_VERSION must be raised with this value", async () => {
  const server = await startServer();
  const dated = { created_at: "2026-03-01T09:00:00.000Z" };
  const record = fullProblem("kiln");
  await server.import({ ...record, children: record.children.map((child) => ({ ...child, ...dated })) });
  const found = await rows(server.db, sql`select left(md5(text || grounds::text), 12) as digest from documents`);
  expect({ version: DOCUMENT_VERSION, ...found[0] }).toEqual({ version: 1, digest: "10bb1ca44592" });
});

test("products are counted as problems come, move and go", async () => {
  const server = await startServer();
  const counts = async () => {
    const total = async (query: string) => (await server.json(`/api/v1/problems${query}`)).pagination.total;
    return [await total(""), await total("?product=kiln"), await total("?product=wheel")];
  };
  const products = { a: "Kiln", b: "kiln", c: "Kiln", d: "Wheel", e: null };
  await server.import(Object.entries(products).map(([id, product]) => problem({ id, product })));
  expect(await counts()).toEqual([5, 3, 1]);
  await server.admin("records/a/revisions", { base_revision: 1, summary: "Refile", product: "Wheel" });
  await server.admin("records/b/merge", { into: "c" });
  expect(await counts()).toEqual([4, 1, 2]);
  await server.admin("records/c/withdraw", { reason: "Wrong" });
  expect(await counts()).toEqual([3, 0, 2]);
  expect((await server.get("/products/kiln")).status).toBe(404);
  await server.admin("records/c/reopen");
  expect(await counts()).toEqual([4, 1, 2]);
});
