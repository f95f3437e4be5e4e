import { describe, expect, test } from "vitest";
import { problem, solution, uniqueId } from "../../support/builders.ts";
import { noise } from "../../support/privacy-samples.ts";
import { everyTable, expectRefusal, LINUX, startScene, tablesHolding } from "../../support/scene.ts";

const { server, nobody, editor, admin, verified, newCase, problemAt } = await startScene();
const ana = await verified();
const [{ id, fix }, other] = [await newCase(), await newCase()];
const proposal = await ana.must("problems", problem());

const SECRET = `ghp_${noise(36)}`;
const HOME = "/home/jgarcia/kiln";

const TEXT = "Some words";
const CONTENT = {
  title: TEXT,
  product: TEXT,
  body: TEXT,
  warnings: [TEXT],
  summary: TEXT,
  sources: [{ title: TEXT, url: "https://example.com/a", summary: TEXT }],
  provenance: { disclosure: TEXT, other: [{ deep: TEXT }] },
  data: { symptom_signature: { literal_error_text: TEXT }, pack: { known_limitations: [TEXT] }, other: TEXT },
};
const NEW = { ...CONTENT, id: "new", relations: [{ type: "related", id: "other", check: TEXT }] };

const BY_CONTRIBUTORS: [string, object][] = [
  ["problems", { ...NEW, children: [NEW] }],
  [`problems/${id}/solutions`, NEW],
  [`records/${id}/revisions`, { base_revision: 1, ...CONTENT }],
  [`solutions/${fix}/outcomes`, { revision: 1, result: "worked", environment: LINUX, note: TEXT }],
  [`records/${id}/feedback`, { revision: 1, kind: "evidence", note: TEXT, url: "https://example.com/a" }],
  ["join", { name: TEXT }],
];
const BY_STAFF: [string, object][] = [
  [`records/${id}/relations`, { type: "related", id: "other", check: TEXT }],
  ...["reviewed", "resolve", "reopen"].map((verb): [string, object] => [`records/${id}/${verb}`, { note: TEXT }]),
  [`records/${id}/supersede`, { by: other.id, note: TEXT }],
  [`records/${id}/merge`, { into: other.id, note: TEXT }],
  [`records/${id}/withdraw`, { reason: TEXT }],
  [`records/${id}/suppress`, { revision: 1, reason: TEXT }],
  ...["approve", "reject", "suppress"].map((verb): [string, object] => [
    `proposals/${proposal.id}/${verb}`,
    { reason: TEXT },
  ]),
  ["tokens", { operator: TEXT, role: "editor", agent: TEXT }],
];

/** A copy of `value` for each string in it that is free text, with `text` put there, and the pointer to it. */
function* poisoned(value, text: string, pointer = "") {
  if (typeof value === "string" && !/\/(result|kind|type|role)$/.test(pointer))
    yield [pointer, pointer.endsWith("/url") ? `${value}?from=${text}` : text];
  if (typeof value !== "object") return;
  for (const [key, child] of Object.entries(value)) {
    for (const [place, changed] of poisoned(child, text, `${pointer}/${key}`))
      yield [place, Object.assign(structuredClone(value), { [key]: changed })];
  }
}

describe("a secret", () => {
  test.each([...BY_CONTRIBUTORS, ...BY_STAFF])("in any field of %s is refused by its place", async (path, body) => {
    const before = await everyTable(server, "receipts");
    for (const [pointer, sent] of poisoned(body, SECRET)) {
      const reply = await admin.post(path, sent, uniqueId("key"));
      expectRefusal(reply, 422, "likely_secret");
      expect(reply.body.errors).toMatchObject([{ pointer }]);
      expect(reply.text).not.toContain(SECRET);
    }
    expect(await everyTable(server, "receipts")).toEqual(before);
  });

  test("is not repeated when it stands anywhere else in a request", async () => {
    const replies = [
      await editor.post("problems", { title: TEXT, data: { [SECRET]: 1 } }, "as-key"),
      await editor.post("problems", { title: TEXT, [SECRET]: 1 }, "unknown-key"),
      await editor.post("problems", { title: TEXT, language: SECRET }, "invalid"),
      await editor.post("problems", `{"title": ${SECRET}}`),
      await editor.post("problems", problem(), SECRET),
      await editor.post(`problems?accept_findings=${SECRET}`, problem()),
      await editor.post(`records/${SECRET}/reviewed`, {}, "address"),
      await editor.post(`import?summary=${SECRET}`, problem(), "summary"),
      await editor.get(`operations/${SECRET}`),
      await nobody.get(`${SECRET}`),
      await server.get("/", { token: SECRET }),
    ];
    expect(replies.filter(({ status, text }) => status < 400 || text.includes(SECRET))).toEqual([]);
  });

  test("in an import refuses its record alone", async () => {
    const report = await editor.must(
      "import",
      [problem({ id: SECRET }), problem({ title: SECRET }), problem()],
      "file",
    );
    expect(report).toMatchObject({ created: 1, rejected: [{ code: "likely_secret" }, { code: "likely_secret" }] });
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });

  test("has reached no table and no log through any of those", async () => {
    await server.lookup(`failed with ${SECRET}`);
    expect((await everyTable(server)).receipts).toContain("likely_secret");
    expect(await tablesHolding(server, SECRET)).toEqual([]);
    expect(server.logs.length).toBeGreaterThan(50);
    expect(server.logs.join()).not.toContain(SECRET);
  });
});

describe("private context", () => {
  test.each(BY_CONTRIBUTORS)("in any text of %s is refused for a contributor", async (path, body) => {
    for (const [pointer, sent] of poisoned(body, HOME)) {
      if (pointer.endsWith("/id")) continue;
      const reply = await ana.post(path, sent);
      expectRefusal(reply, 422, "private_context");
      expect(reply.text).not.toContain("jgarcia");
    }
  });

  test("is a warning for an editor", async () => {
    const reply = await editor.must(
      "problems",
      problem({ error: "kiln: no such glaze recipe (KLN9)", body: `First line\nIn ${HOME}` }),
    );
    expect(reply.warnings).toEqual([{ pointer: "/body", detail: expect.stringContaining("line 2") }]);
    expect((await problemAt(reply.id)).seo.state).toBe("ineligible");
  });
});

test("placeholders pass", async () => {
  const steps = ["Set `password=<your-password>` in /home/user/.kilnrc.", "Send `Authorization: Bearer $TOKEN`."];
  expect(await ana.must(`problems/${id}/solutions`, solution({ data: { pack: { steps } } }))).not.toHaveProperty(
    "warnings",
  );
});

test("only an editor can accept a finding, and the history says so", async () => {
  const sample = `npm_${noise(36)}`;
  const record = problem({ body: `The manual's sample is ${sample}.` });
  expectRefusal(await ana.post("problems?accept_findings=true", record), 422, "likely_secret");
  await editor.must("problems?accept_findings=true", record);
  await editor.must(`records/${record.id}/relations?accept_findings=true`, { type: "related", id, check: sample });
  const history = await server.get(`/problems/${record.id}/history.json`);
  expect(history.body.history.map(({ accepted_findings }) => accepted_findings)).toEqual([
    [expect.stringContaining("/body")],
    [expect.stringContaining("/check")],
  ]);
  expect(history.text).not.toContain(sample);
});
