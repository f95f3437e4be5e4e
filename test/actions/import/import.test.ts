import { beforeAll, describe, expect, test } from "vitest";
import { fullProblem, problem, solution } from "../../support/builders.ts";
import { type Server, startServer } from "../../support/server.ts";

let server: Server;
beforeAll(async () => {
  server = await startServer();
});

const NOTHING = { created: 0, revised: 0, events: 0, rejected: [] };
const fetched = (id: string) => server.json(`/api/v1/records/${id}`);
const codes = (notes: { code: string }[]) => notes.map(({ code }) => code);

async function stored() {
  const record = fullProblem();
  await server.import(record);
  return fetched(record.id);
}

describe("importing again", () => {
  test("changes nothing, from the file or from what was served", async () => {
    const record = fullProblem();
    expect(await server.import(record)).toMatchObject({ created: 2 });
    const feed = await server.json("/api/v1/changes?limit=1000");
    for (const again of [record, await fetched(record.id), await fetched(record.children[0].id)]) {
      expect(await server.import(again)).toMatchObject({ ...NOTHING, warnings: [] });
    }
    expect(await server.json("/api/v1/changes?limit=1000")).toEqual(feed);
  });

  test("ignores the order of keys", async () => {
    const one = problem({ data: { a: 1, b: { c: 2, d: 3 } } });
    await server.import(one);
    expect(await server.import({ ...one, data: { b: { d: 3, c: 2 }, a: 1 } })).toMatchObject({
      ...NOTHING,
      unchanged: 1,
    });
  });

  test("refuses a second version of a record in one import, which would flip at every run", async () => {
    const one = problem();
    const both = [one, { ...one, title: "Another" }];
    expect(await server.import(both)).toMatchObject({ created: 1, rejected: [{ code: "duplicate_id" }] });
    expect(await server.import(both)).toMatchObject({ revised: 0, unchanged: 1 });
  });
});

describe("a changed file", () => {
  test("leaves alone what it lacks, and clears with null", async () => {
    const before = await stored();
    await server.import({ id: before.id, kind: "problem", warnings: null, data: { zeta: null, added: true } });
    const { zeta: _, ...kept } = before.data;
    const after = await fetched(before.id);
    expect(after).toMatchObject({
      revision: 2,
      title: before.title,
      body: before.body,
      warnings: [],
      sources: before.sources,
    });
    expect(after.data).toEqual({ ...kept, added: true });
    expect(after.children).toEqual(before.children);
  });

  test.each([true, false])(
    "with one of body and pack edited derives the other, and settles (names a revision: %s)",
    async (named) => {
      const edits = {
        body: (file, text) => ({ ...file, body: file.body.replace("Shared kilns", text) }),
        pack: (file, text) => ({
          ...file,
          data: { ...file.data, pack: { ...file.data.pack, known_limitations: [text] } },
        }),
      };
      for (const edit of Object.values(edits)) {
        const file = { ...(await stored()), ...(!named && { revision: undefined }) };
        for (const text of ["Gas kilns", "Wood kilns"]) {
          expect(await server.import(edit(file, text))).toMatchObject({ revised: 1, rejected: [] });
          expect(await server.import(edit(file, text))).toMatchObject(NOTHING);
          const { body, data } = await fetched(file.id);
          expect([body, data.pack.known_limitations[0]]).toEqual([
            expect.stringContaining(text),
            expect.stringContaining(text),
          ]);
        }
      }
    },
  );

  test("whose body and pack both changed and disagree is refused", async () => {
    const file = await stored();
    file.body = file.body.replace("Shared kilns", "Gas kilns");
    file.data.pack.known_limitations = ["Wood kilns"];
    expect(codes((await server.import(file)).rejected)).toEqual(["body_pack_disagree"]);
  });

  test("passes a new product and source on to the child that inherits them", async () => {
    const file = await stored();
    await server.import({ ...file, product: "Kiln Pro", sources: [{ ...file.sources[0], title: "New manual" }] });
    const child = file.children[0].id;
    expect(await fetched(child)).toMatchObject({ product: "Kiln Pro", sources: [{ title: "New manual" }] });
    expect(await server.json(`/solutions/${child}/revisions/1.json`)).toMatchObject({
      product: "Kiln",
      sources: file.sources,
    });
  });
});

describe("revisions", () => {
  test("a record first imported at revision 3 keeps that number", async () => {
    const one = problem({ revision: 3 });
    await server.import(one);
    await server.import({ ...one, title: "Edited" });
    expect((await fetched(one.id)).history.map(({ revision }) => revision)).toEqual([3, 4]);
  });

  test("an importer may go on editing a file that names its first revision", async () => {
    const one = problem({ revision: 1 });
    for (const title of ["One", "Two", "Three"]) expect((await server.import({ ...one, title })).rejected).toEqual([]);
    const behind = await server.import({ ...one, title: "One" });
    expect([behind.unchanged, codes(behind.warnings)]).toEqual([1, ["older_revision"]]);
    expect((await fetched(one.id)).title).toBe("Three");
  });

  test.each(["another operator", "the API"])(
    "a later revision from %s is a conflict, unless forced",
    async (source) => {
      const one = problem({ revision: 1 });
      await server.import(one);
      if (source === "the API")
        await server.admin(`records/${one.id}/revisions`, { base_revision: 1, summary: "s", title: "Theirs" });
      else
        await server.post(
          "/api/v1/import",
          { ...one, title: "Theirs" },
          { token: await server.token("others", "editor") },
        );
      expect(codes((await server.import({ ...one, title: "Mine" })).rejected)).toEqual(["import_conflict"]);
      expect(await server.import({ ...one, title: "Mine" }, { force: true })).toMatchObject({ revised: 1 });
    },
  );
});

describe("a problem and its solutions", () => {
  test("land together or not at all", async () => {
    const other = problem({ children: [solution({ id: "taken" })] });
    const one = problem({ children: [solution(), solution({ id: "taken" })] });
    expect(await server.import([other, one])).toMatchObject({
      created: 2,
      rejected: [{ id: one.id, code: "id_in_use" }],
    });
    expect((await fetched(one.id)).code).toBe("not_found");
  });

  test("may come in either order", async () => {
    const one = problem();
    expect(await server.import([solution({ problem_id: one.id }), one])).toMatchObject({ created: 2, rejected: [] });
  });

  test("a dry run reports the same and stores nothing", async () => {
    const record = fullProblem();
    const dry = await server.import(record, { dry_run: true });
    expect((await fetched(record.id)).code).toBe("not_found");
    expect(await server.import(record)).toEqual(dry);
  });
});

describe("what an import cannot do", () => {
  test("bring evidence", async () => {
    const child = solution({
      support: { status: "independently_reproduced" },
      provenance: { independent_reproduction: true },
    });
    const { warnings } = await server.import(problem({ outcomes: [{ result: "worked" }], children: [child] }));
    expect(codes(warnings)).toEqual(["evidence_dropped"]);
    const served = await fetched(child.id);
    expect([served.support.status, served.outcomes]).toEqual(["untested", []]);
    expect(codes(served.notices)).toContain("claimed_reproduction");
  });

  test("undo a withdrawal or an editor's status, though it may set its own", async () => {
    const one = problem({ status: "open" });
    await server.import(one);
    expect(await server.import({ ...one, status: "resolved" })).toMatchObject({ unchanged: 1, events: 1 });
    expect(await fetched(one.id)).toMatchObject({ status: "resolved", revision: 1 });
    await server.admin(`records/${one.id}/withdraw`, { reason: "Wrong" });
    expect(codes((await server.import(one)).warnings)).toEqual(["status_kept"]);
    expect((await fetched(one.id)).status).toBe("withdrawn");
  });

  test("store a secret unless that is accepted, which the history then shows", async () => {
    const secret = ["ghp", "Zk3vQ8mN1xR7tB5wL9cY2dH6jF4sA0pE8uGi"].join("_");
    const one = problem({ body: `Log in with\n${secret}` });
    const refused = await server.import(one);
    expect(refused.rejected).toMatchObject([
      { code: "likely_secret", detail: expect.stringContaining("/body, line 2") },
    ]);
    expect(JSON.stringify([refused, await server.import(problem({ id: secret }))])).not.toContain(secret);
    expect(await server.import(one, { accept_findings: true })).toMatchObject({ created: 1 });
    expect((await server.json(`/problems/${one.id}/history.json`)).history[0].accepted_findings).toHaveLength(1);
    expect((await fetched(one.id)).seo.reasons).toContain("privacy_findings");
    expect(await server.import(one)).toMatchObject(NOTHING);
  });
});
