import { describe, expect, test } from "vitest";
import { fullProblem, problem, solution } from "../../support/builders.ts";
import { formIn, signedInEditor } from "../../support/desk-visitor.ts";
import { accepted, expectRefusal, startScene } from "../../support/scene.ts";

const { server, editor, verified, newCase, problemAt, solutionAt } = await startScene();
const atDesk = await signedInEditor(server, "Editor");
const [ana, ben] = [await verified(), await verified()];

const stored = (id) => server.json(`/api/v1/records/${id}`);
const historyOf = async (id) => (await server.json(`/${(await stored(id)).kind}s/${id}/history.json`)).history;

/** The revision's fields in which `from` becomes `to`. */
async function replaced(id, from, to) {
  const { title, product, body, revision } = await stored(id);
  const fields = Object.entries({ title, product, body }).filter(([, text]) => text?.includes(from));
  return { revision, fields: Object.fromEntries(fields.map(([key, text]) => [key, text.replace(from, to)])) };
}

const WAYS = {
  async "the API"(id, from, to) {
    const { revision, fields } = await replaced(id, from, to);
    await editor.revise(id, revision, fields);
  },
  async "an approved proposal"(id, from, to) {
    const { revision, fields } = await replaced(id, from, to);
    const proposal = await (await verified()).revise(id, revision, fields);
    await editor.must(`proposals/${proposal.id}/approve`);
  },
  async "an import"(id, from, to) {
    const record = { id, kind: (await stored(id)).kind, ...(await replaced(id, from, to)).fields };
    expect((await accepted(editor.post("import", record))).rejected).toEqual([]);
  },
  async "the desk"(id, from, to) {
    const page = await atDesk.get(`/desk/records/${id}/edit`);
    const tried = await atDesk.submit(page, "/edit", { text: formIn(page, "/edit").fields.text.replace(from, to) });
    expect((await atDesk.submit(tried, "/edit", { intent: "publish", summary: "Mend" })).status).toBe(303);
  },
};

describe.each(Object.entries(WAYS))("an edit through %s", (way, edit) => {
  test("leaves the author, and the history names the reviser", async () => {
    const record = fullProblem();
    await server.import(record);
    const fix = record.children[0].id;
    const { author } = await stored(fix);
    await edit(record.id, "refuses to glaze while", "will not glaze while");
    await edit(fix, "stale", "old");
    expect([(await stored(record.id)).author, (await stored(fix)).author]).toEqual([record.author, author]);
    const reviser = way === "an approved proposal" ? expect.stringMatching(/^Operator/) : "Editor";
    expect((await historyOf(record.id)).at(-1)).toMatchObject({ event: "revised", by: { operator_name: reviser } });
  });

  test("of a title keeps a refutation, and the outcomes still name the revision that was tried", async () => {
    const { id, fix, error } = await newCase();
    for (const operator of [ana, ben]) await operator.report(fix, "did_not_work");
    await edit(fix, "Remedy", "Cure");
    const outcomes = [{ revision: 1 }, { revision: 1 }];
    expect(await solutionAt(fix)).toMatchObject({ revision: 2, support: { status: "refuted" }, outcomes });
    expect((await server.lookup(error)).matches[0]).toMatchObject({ id, solution: null });
  });

  test("of the steps, or of a body that has none, starts the evidence over", async () => {
    const children = [solution(), solution({ data: undefined, body: "Apply heat." })];
    await server.import(problem({ children }));
    for (const { id } of children) {
      await ana.report(id, "worked");
      await edit(id, "Apply", "Avoid");
      expect((await solutionAt(id)).support).toMatchObject({ status: "untested", worked: 0 });
    }
  });

  test("of a problem's product reaches the solutions that inherited it, and leaves their evidence", async () => {
    const children = [solution(), solution({ product: "wheel" })];
    const record = problem({ product: "kiln", children });
    await server.import(record);
    await ana.report(children[0].id, "worked");
    await edit(record.id, "kiln", "Kiln");
    expect(await solutionAt(children[0].id)).toMatchObject({ product: "Kiln", support: { independent: 1 } });
    expect(await solutionAt(children[1].id)).toMatchObject({ product: "wheel", revision: 1 });
  });
});

test("importing a whole problem again with its product respelt lets no refuted fix lead", async () => {
  const { id, record, fixes, error } = await newCase(2);
  for (const operator of [ana, ben]) await operator.report(fixes[0], "did_not_work");
  expect(await server.import({ ...record, product: "Kiln" })).toMatchObject({ revised: 3 });
  expect((await problemAt(id)).children[0].support.status).toBe("refuted");
  expect((await server.lookup(error)).matches[0].solution.id).toBe(fixes[1]);
});

test("keep_evidence is for editors, carries evidence over reworded steps, and is in the history", async () => {
  const { fix } = await newCase();
  await ana.report(fix, "worked");
  const reworded = { data: { pack: { steps: ["Use it."] } }, keep_evidence: true };
  const proposed = await ben.post(`records/${fix}/revisions`, { ...reworded, base_revision: 1, summary: "Reword" });
  expectRefusal(proposed, 403, "role_too_low");
  await editor.revise(fix, 1, reworded);
  await ben.report(fix, "worked", { revision: 2 });
  await ana.report(fix, "worked", { revision: 2 });
  expect((await solutionAt(fix)).support).toMatchObject({ independent: 2 });
  expect((await historyOf(fix)).map(({ evidence_kept }) => evidence_kept)).toEqual([false, true]);
  expect((await server.get(`/solutions/${fix}/history`)).text).toMatch(/evidence/i);
});

test("unrelating a record from itself removes nothing", async () => {
  const [a, b] = [(await newCase()).id, (await newCase()).id];
  await editor.must(`records/${a}/relations`, { type: "related", id: b });
  expectRefusal(await editor.post(`records/${a}/relations/remove`, { type: "related", id: a }), 404, "not_found");
  expect((await problemAt(a)).relations).toMatchObject([{ id: b }]);
});

test("a reopening's note is in the history, and nowhere else", async () => {
  const { id, error, record } = await newCase();
  await editor.must(`records/${id}/withdraw`, { reason: "Wrong." });
  await editor.must(`records/${id}/reopen`, { note: "It was right after all." });
  for (const suffix of ["", ".json", ".md", ".md?view=brief"]) {
    expect((await server.get(`/problems/${id}${suffix}`)).text).not.toContain("after all");
  }
  expect(JSON.stringify(await server.lookup(error))).not.toContain("after all");
  expect((await historyOf(id)).at(-1)).toMatchObject({ event: "reopened", summary: "It was right after all." });
  for (const file of [record, await problemAt(id)]) {
    expect(await server.import(file)).toMatchObject({ revised: 0, events: 0, warnings: [] });
  }
});
