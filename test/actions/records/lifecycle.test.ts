import { describe, expect, test } from "vitest";
import { problem, solution, uniqueId } from "../../support/builders.ts";
import { everyTable, expectRefusal, startScene } from "../../support/scene.ts";

const { server, editor, verified, newCase, problemAt, solutionAt } = await startScene();
const ana = await verified();
const matched = async (error: string) =>
  (await server.lookup(error)).matches.filter(({ verdict }) => verdict === "match").map(({ id }) => id);
const eventsOf = async (id: string) =>
  (await server.json(`/problems/${id}/history.json`)).history.map(({ event }) => event);
const isListed = async (id: string) => {
  const lists = ["/api/v1/problems?limit=100", `/api/v1/search?q=Trouble&limit=100`];
  return Promise.all(lists.map(async (path) => (await server.json(path)).results.some((one) => one.id === id)));
};

describe("a relation", () => {
  test("shows from both ends, with its check, until it is removed", async () => {
    const [a, b] = [(await newCase()).id, (await newCase()).id];
    await Promise.all([problemAt(a), problemAt(b)]);
    await editor.must(`records/${a}/relations`, { type: "confused_with", id: b, check: "Read the code." });
    await editor.must(`records/${a}/relations`, { type: "leads_to", id: b });
    const both = (id: string, direction: string) => [
      { id, type: "confused_with", check: "Read the code." },
      { id, type: "leads_to", direction },
    ];
    expect(await problemAt(a)).toMatchObject({ revision: 1, relations: both(b, "out") });
    expect((await problemAt(b)).relations).toMatchObject(both(a, "in"));

    await editor.must(`records/${b}/relations/remove`, { type: "confused_with", id: a });
    expect((await problemAt(a)).relations).toMatchObject([{ type: "leads_to" }]);
    expectRefusal(await editor.post(`records/${b}/relations/remove`, { type: "related", id: a }), 404, "not_found");
  });

  test("may name a record that is not there yet, and shows once it is", async () => {
    const later = uniqueId("later");
    const { id } = await editor.must("problems", problem({ relations: [{ type: "related", id: later }] }));
    expect((await problemAt(id)).relations).toEqual([]);
    await editor.must("problems", problem({ id: later }));
    expect((await problemAt(id)).relations).toMatchObject([{ id: later }]);
    expect((await problemAt(later)).relations).toMatchObject([{ id }]);
  });
});

describe("status", () => {
  test("resolved stays in lookup", async () => {
    const { id, error } = await newCase();
    await editor.must(`records/${id}/resolve`, { note: "Fixed upstream." });
    expect(await problemAt(id)).toMatchObject({ status: "resolved", revision: 1 });
    expect(await matched(error)).toEqual([id]);
  });

  test("superseded names its successor at both ends, and cannot form a circle", async () => {
    const [old, next] = [await newCase(), await newCase()];
    await editor.must(`records/${old.id}/supersede`, { by: next.id });
    expect(await problemAt(old.id)).toMatchObject({ status: "superseded", superseded_by: next.id });
    expect((await problemAt(next.id)).relations).toMatchObject([{ type: "supersedes", direction: "out", id: old.id }]);
    expect((await server.lookup(old.error)).matches[0].brief).toContain(next.id);
    for (const by of [old.id, next.id])
      expectRefusal(await editor.post(`records/${next.id}/supersede`, { by }), 422, "invalid_input");
    expectRefusal(await editor.post(`records/${next.id}/supersede`, { by: old.fix }), 422, "wrong_kind");
  });

  test("withdrawn leaves lookup, search and lists, answers with the reason, and only an editor reopens it", async () => {
    const { id, error, record, fix } = await newCase();
    await editor.must(`records/${id}/withdraw`, { reason: "It cracks the pots." });
    await server.import({ ...record, status: "open", product: "Kiln" }, { force: true });
    expect([await matched(error), await isListed(id)]).toEqual([[], [false, false]]);
    for (const suffix of ["", ".json", ".md", ".md?view=brief"]) {
      const reply = await server.get(`/problems/${id}${suffix}`);
      expect([reply.status, reply.text]).toEqual([200, expect.stringContaining("It cracks the pots.")]);
    }
    expect((await solutionAt(fix)).notices[0].code).toBe("problem_withdrawn");
    expectRefusal(await ana.post(`problems/${id}/solutions`, solution()), 409, "record_withdrawn");
    const { changes } = await server.json("/api/v1/changes?limit=1000");
    expect(changes).toContainEqual(expect.objectContaining({ id, event: "withdrawn" }));

    await editor.must(`records/${id}/reopen`);
    expect([await matched(error), await isListed(id)]).toEqual([[id], [true, true]]);
  });
});

describe("a merge", () => {
  test("redirects every format, and hands over signatures, solutions and their evidence", async () => {
    const [duplicate, survivor] = [await newCase(), await newCase()];
    await ana.report(duplicate.fix, "worked");
    await Promise.all([problemAt(duplicate.id), problemAt(survivor.id), solutionAt(duplicate.fix)]);
    await editor.must(`records/${duplicate.id}/merge`, { into: survivor.id });

    for (const suffix of ["", ".json", ".md", ".md?view=brief"]) {
      const { status, headers } = await server.get(`/problems/${duplicate.id}${suffix}`);
      expect([status, headers.get("location")]).toEqual([301, `${server.url}/problems/${survivor.id}${suffix}`]);
    }
    const [match] = (await server.lookup(duplicate.error)).matches;
    expect(match).toMatchObject({ id: survivor.id, verdict: "match", solution: { id: duplicate.fix } });
    expect(await problemAt(survivor.id)).toMatchObject({
      revision: 1,
      children: [{ id: survivor.fix }, { id: duplicate.fix, support: { status: "independently_reproduced" } }],
      outcomes: [{ solution_id: duplicate.fix }],
      relations: [{ type: "duplicate_of", direction: "in", id: duplicate.id }],
    });
    expect((await solutionAt(duplicate.fix)).problem_id).toBe(survivor.id);
    expect(await isListed(duplicate.id)).toEqual([false, false]);
    expect(await eventsOf(duplicate.id)).toEqual(["created", "merged"]);
  });

  test("is not reversed by importing either record again, nor lost by revising the survivor", async () => {
    const [duplicate, survivor] = [await newCase(), await newCase(1, { product: "wheel" })];
    await editor.must(`records/${duplicate.id}/merge`, { into: survivor.id });
    const before = await everyTable(server);
    const report = await server.import([duplicate.record, survivor.record], { force: true });
    expect(report).toMatchObject({ created: 0, revised: 0, rejected: [] });
    const edited = await server.import({ ...duplicate.record, title: "Back again" }, { force: true });
    expect(edited.rejected).toMatchObject([{ code: "record_merged" }]);
    expect(await everyTable(server)).toEqual(before);
    await editor.revise(survivor.id, 1, { title: "Both" });
    expect(await matched(duplicate.error)).toEqual([survivor.id]);
  });

  test("of a chain redirects in one step, and each wrong merge has its own code and changes nothing", async () => {
    const [a, b, c, gone] = [await newCase(), await newCase(), await newCase(), await newCase()];
    await editor.must(`records/${a.id}/merge`, { into: b.id });
    await editor.must(`records/${b.id}/merge`, { into: c.id });
    await editor.must(`records/${gone.id}/withdraw`, { reason: "Wrong." });
    expect((await server.get(`/problems/${a.id}`)).headers.get("location")).toBe(`${server.url}/problems/${c.id}`);
    expect(await matched(a.error)).toEqual([c.id]);

    const before = await everyTable(server);
    for (const [from, into, status, code] of [
      [c.id, c.id, 422, "merge_into_self"],
      [c.id, a.id, 409, "merge_cycle"],
      [c.id, b.id, 409, "merge_cycle"],
      [a.id, c.id, 409, "record_merged"],
      [c.id, gone.id, 409, "record_withdrawn"],
      [c.id, "absent", 404, "not_found"],
      [c.id, c.fix, 422, "wrong_kind"],
    ] as const) {
      expectRefusal(await editor.post(`records/${from}/merge`, { into }), status, code);
    }
    expectRefusal(await editor.post(`records/${a.id}/reopen`), 409, "record_merged");
    expect(await everyTable(server)).toEqual(before);
  });
});
