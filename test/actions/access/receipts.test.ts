import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { problem } from "../../support/builders.ts";
import { callerOn, everyTable, expectRefusal, LINUX, startScene, tablesHolding } from "../../support/scene.ts";
import { startServer } from "../../support/server.ts";

const { server, editor, verified, newCase, problemAt, solutionAt } = await startScene();
const OUTCOME = { revision: 1, result: "worked", environment: LINUX };

test("the same key and body replay the first answer, in whatever order the body's keys come", async () => {
  const [{ fix }, caller] = [await newCase(), await verified()];
  const first = await caller.post(`solutions/${fix}/outcomes`, OUTCOME, "k");
  const before = await everyTable(server);
  const again = await caller.post(
    `solutions/${fix}/outcomes`,
    Object.fromEntries(Object.entries(OUTCOME).reverse()),
    "k",
  );
  expect([again.status, again.text, again.headers.get("idempotent-replayed")]).toEqual([201, first.text, "true"]);
  expect(await everyTable(server)).toEqual(before);
});

test("twenty at once write once", async () => {
  const [{ fix }, caller] = [await newCase(), await verified()];
  const send = () => caller.must(`solutions/${fix}/outcomes`, OUTCOME, "k");
  const ids = (await Promise.all(Array.from({ length: 20 }, send))).map(({ id }) => id);
  expect((await solutionAt(fix)).outcomes.map(({ id }) => id)).toEqual([...new Set(ids)]);
  expect(new Set(ids).size).toBe(1);
});

test("a key is refused for another body, record or route, and keeps its first receipt", async () => {
  const [{ fixes }, caller] = [await newCase(2), await verified()];
  await caller.must(`solutions/${fixes[0]}/outcomes`, OUTCOME, "k");
  const before = await everyTable(server);
  for (const [path, body] of [
    [`solutions/${fixes[0]}/outcomes`, { ...OUTCOME, result: "did_not_work" }],
    [`solutions/${fixes[0]}/outcomes`, {}],
    [`solutions/${fixes[1]}/outcomes`, OUTCOME],
    [`records/${fixes[0]}/feedback`, OUTCOME],
  ] as const) {
    expectRefusal(await caller.post(path, body, "k"), 409, "idempotency_conflict");
  }
  expect(await everyTable(server)).toEqual(before);
});

test("a key belongs to an operator: its agents share it, and others neither see nor meet it", async () => {
  const [{ fix }, first, colleague, other] = [
    await newCase(),
    await verified("Team"),
    await verified("Team"),
    await verified(),
  ];
  const send = (caller) => caller.must(`solutions/${fix}/outcomes`, OUTCOME, "a/b?c");
  const path = `operations/${encodeURIComponent("a/b?c")}`;
  const { id } = await send(first);
  expect((await send(colleague)).id).toBe(id);
  expect((await colleague.get(path)).body.credential).toBe(first.id);
  expectRefusal(await other.get(path), 404, "not_found");
  expect((await send(other)).id).not.toBe(id);
});

test("a receipt says what was decided, on which credential and role, with what effect", async () => {
  const { id } = await newCase();
  await editor.must(`records/${id}/revisions`, { base_revision: 1, summary: "Clearer.", title: "New" }, "revise");
  expect((await editor.get("operations/revise")).body).toEqual({
    ...{ key: "revise", action: "revision", operator_id: editor.operator_id, credential: editor.id, role: "editor" },
    ...{ decision: "allowed", status: 201, code: null, effect: [{ event: "revised", id, revision: 2 }] },
    ...{ input_digest: expect.stringMatching(/^[0-9a-f]{64}$/), at: (await problemAt(id)).revised_at },
  });
});

test("a refusal has a receipt that holds none of the text, and a retry hears it again", async () => {
  const [{ id }, caller] = [await newCase(), await verified("Two roles")];
  const before = await everyTable(server, "receipts");
  const send = (as) => as.post(`records/${id}/withdraw`, { reason: "The narwhal said so." }, "k");
  const first = await send(caller);
  expectRefusal(first, 403, "role_too_low");
  expectRefusal(
    await caller.post("problems", { title: "Narwhal", language: "narwhal talk" }, "j"),
    422,
    "invalid_input",
  );
  expect(await everyTable(server, "receipts")).toEqual(before);
  expect(await tablesHolding(server, "narwhal")).toEqual([]);
  const receipt = { decision: "refused", code: "role_too_low", role: "contributor", credential: caller.id, effect: [] };
  expect((await caller.get("operations/k")).body).toMatchObject(receipt);

  expect((await send(await verified("Two roles", "editor"))).text).toBe(first.text);
  expect((await problemAt(id)).status).toBe("open");
});

test("an import is replayed with its first report, and a dry run uses up no key", async () => {
  const record = problem();
  await editor.must("import?dry_run=true", record, "import");
  for (const _ of [1, 2]) expect(await editor.must("import", record, "import")).toMatchObject({ created: 1 });
  expect((await editor.get("operations/import")).body.effect).toEqual([
    { event: "created", id: record.id, revision: 1 },
  ]);
});

test.each(["two words", "x".repeat(201)])("the key %j is refused", async (key) => {
  expectRefusal(await editor.post("problems", problem(), key), 400, "invalid_parameter");
});

test("a write that fails at its last step leaves nothing, and its key can be used again", async () => {
  const record = problem({ error: "kiln: the last step failed (KLN9999)" });
  const before = await everyTable(server);
  await server.db.execute(sql`alter table search_documents add constraint broken check (false) not valid`);
  const failed = await editor.post("problems", record, "retry");
  await server.db.execute(sql`alter table search_documents drop constraint broken`);
  expectRefusal(failed, 500, "internal_error");
  expect(failed.text + server.logs.join()).not.toContain("KLN9999");
  expect(await everyTable(server)).toEqual(before);
  expect((await editor.post("problems", record, "retry")).status).toBe(201);
});

test("a success and its receipt outlive the server", async () => {
  const { id } = await editor.must("problems", { title: "Lasting" }, "lasting");
  await server.stop();
  const later = callerOn(await startServer({}, server.store), editor);
  expect((await later.must("problems", { title: "Lasting" }, "lasting")).id).toBe(id);
  expect((await later.get(`records/${id}`)).body.title).toBe("Lasting");
});
