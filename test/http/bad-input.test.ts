import { beforeAll, expect, test } from "vitest";
import { problem, solution } from "../support/builders.ts";
import { type Server, startServer } from "../support/server.ts";

let server: Server;
let token: string;

beforeAll(async () => {
  server = await startServer();
  token = await server.token("editors", "editor");
  await server.import(problem({ id: "known", children: [solution({ id: "known-fix" })] }));
});

const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

test.each([
  ["/problems/known.json?children_page=-1", 400, "/children_page"],
  ["/problems/known.json?children_page=1e9", 400, "/children_page"],
  ["/problems/known.json?outcomes_page=99999999999999999999", 400, "/outcomes_page"],
  ["/problems/known.json?limit=0", 400, "/limit"],
  ["/problems/known.json?limit=101", 400, "/limit"],
  ["/problems/known/diff.json?from=x", 400, "/from"],
  ["/api/v1/problems?status=lost", 400, "/status"],
  ["/api/v1/problems?product=a%00b", 422, "/product"],
  ["/api/v1/search", 400, "/q"],
  ["/api/v1/search?q=%20", 400, "/q"],
  ["/api/v1/search?q=a%00", 422, "/q"],
  ["/api/v1/search?q=a&mode=fuzzy", 400, "/mode"],
  ["/api/v1/lookup", 400, "/q"],
  ["/api/v1/lookup?q=a&limit=0", 400, "/limit"],
])("GET %s is a %i that points at %s", async (path, status, pointer) => {
  const reply = await server.get(path);
  expect([reply.status, reply.headers.get("content-type")]).toEqual([status, "application/problem+json"]);
  expect(reply.body).toMatchObject({ status, errors: [{ pointer }], request_id: reply.headers.get("x-request-id") });
});

test.each([
  "/problems/absent.json",
  "/problems/known-fix.json",
  "/problems/a%00b.json",
  "/problems/%ED%A0%80.json",
  "/problems/%zz/history.json",
  "/problems/known/revisions/0.json",
  "/problems/known/revisions/99999999999999999999.json",
  "/products/a%00b",
  "/assets/constructor",
  "/sitemaps/2.xml",
  "/api/v1/nothing",
])("GET %s is a 404", async (path) => {
  expect((await server.get(path)).status).toBe(404);
});

test("a browser gets a page, and a wrong method learns the right one", async () => {
  const page = await server.get("/problems/absent", { headers: { accept: "text/html" } });
  expect([page.status, page.headers.get("content-type")]).toEqual([404, "text/html; charset=utf-8"]);
  const wrong = await server.get("/api/v1/import");
  expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST"]);
});

test.each([
  ["broken JSON", '{"title": "a",', "invalid_json", undefined],
  ["a wrong type", { title: 7 }, "invalid_input", "/title"],
  ["a misspelt key", { title: "a", prodcut: "b" }, "invalid_input", "/prodcut"],
  ["a NUL", { title: "a", data: { note: "a\0" } }, "invalid_input", "/data/note"],
  ["a NUL in a key", { title: "a", data: { "a\0": 1 } }, "invalid_input", "/data"],
  ["a lone surrogate", { title: "a\ud800" }, "invalid_input", "/title"],
  [
    "a script as a source",
    { title: "a", sources: [{ url: "javascript:alert(1)" }] },
    "invalid_input",
    "/sources/0/url",
  ],
  [
    "a long signature",
    { title: "a", data: { pack: { exact_signature: ["é".repeat(4097)] } } },
    "invalid_input",
    undefined,
  ],
  ["deep nesting", `{"title":"a","data":${nested(100_000)}}`, "too_deep", undefined],
  ["too much", { title: "a", body: "a".repeat(1024 * 1024) }, "too_large", undefined],
  ["bytes that are not UTF-8", Buffer.from('{"title":"caf\xe9"}', "latin1"), "invalid_encoding", undefined],
  ["a solution's id", { id: "known-fix", title: "a" }, "id_in_use", undefined],
])("a write with %s is refused and changes nothing", async (_name, body, code, pointer) => {
  const before = await server.json("/api/v1/changes");
  const reply = await server.post("/api/v1/problems", body, { token });
  expect(reply.body.code).toBe(code);
  if (pointer) expect(reply.body.errors[0].pointer).toBe(pointer);
  expect(await server.json("/api/v1/changes")).toEqual(before);
});

test("an import names the line of each bad record, and takes the others", async () => {
  const lines = [
    problem(),
    '{"id": "broken",',
    problem({ title: 7 }),
    problem({ title: "a\0" }),
    problem({ id: "known-fix" }),
    `{"id":"deep","kind":"problem","title":"a","data":${nested(40)}}`,
    problem({ body: "a".repeat(1024 * 1024) }),
    { id: "untitled", kind: "problem" },
    solution({ problem_id: "absent" }),
    "42",
    problem(),
  ];
  const ndjson = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
  const { body } = await server.post("/api/v1/import", ndjson, {
    token,
    headers: { "content-type": "application/x-ndjson" },
  });
  expect(body.created).toBe(2);
  expect(body.rejected.map(({ line, code }) => `${line} ${code}`)).toEqual([
    "2 invalid_json",
    "3 invalid_input",
    "4 invalid_input",
    "5 id_in_use",
    "6 too_deep",
    "7 too_large",
    "8 invalid_input",
    "9 unknown_problem",
    "10 invalid_input",
  ]);
});

test("a body of the wrong type names the right ones", async () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  for (const path of ["/api/v1/lookup", "/api/v1/import", "/api/v1/problems"]) {
    expect((await server.post(path, "a=b", { token, headers })).body).toMatchObject({
      status: 415,
      detail: expect.stringContaining("application/json"),
    });
  }
});
