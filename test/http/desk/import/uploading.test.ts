import { expect, test } from "vitest";
import { fullProblem, KILN_ERROR, problem, uniqueId } from "../../../support/builders.ts";
import { findingTicks, formIn, signedInEditor, wordsOf } from "../../../support/desk-visitor.ts";
import { startServer } from "../../../support/server.ts";

const PUBLISH = { intent: "publish" };
const MB = 1024 * 1024;

const server = await startServer();
const editor = await signedInEditor(server);

const counts = (page) => [...page.text.matchAll(/<dd>(\d+)<\/dd>/g)].map(([, count]) => Number(count));
const exists = async (id) => (await server.get(`/api/v1/records/${id}`)).status === 200;
const titleOf = async (id) => (await server.json(`/api/v1/records/${id}`)).title;
const retitle = (id) =>
  server.admin(`records/${id}/revisions`, { base_revision: 1, summary: "Retitle", title: "Theirs" });

test("the dry run names each record with its difference, its duplicates and what becomes of its evidence", async () => {
  const known = fullProblem();
  await server.import([known, problem({ id: "done" })]);
  const [fix] = known.children;
  const records = [
    { ...fix, problem_id: known.id, data: { pack: { ...fix.data.pack, steps: ["Wait."] } } },
    problem({ id: "again", title: "The lock, again", error: KILN_ERROR }),
    { id: "done", kind: "problem", status: "resolved" },
  ];
  const tried = await editor.upload("/import", { "a.json": JSON.stringify(records) });
  expect(wordsOf(tried)).toMatch(/would revise Release the stale lock .*Revision 2 Its evidence starts over/);
  expect(tried.text).toMatch(/<ins>[^<]*Wait/);
  expect(wordsOf(tried)).toMatch(/would create The lock, again .*Likely duplicates Kiln refuses to glaze/);
  expect(wordsOf(tried)).toMatch(/status of Trouble \S+ done · Then resolved/);
});

test.each([
  ["would be revised", { title: "Mine" }, true],
  ["was unchanged", {}, true],
  ["was new", {}, false],
])(
  "a record that %s, and that someone wrote after the dry run, is asked about again",
  async (_name, fields, isStored) => {
    const [record, other] = [problem(), problem()];
    if (isStored) await server.import(record);
    const tried = await editor.upload("/import", { "a.json": JSON.stringify([{ ...record, ...fields }, other]) });
    await (isStored ? retitle(record.id) : server.import({ ...record, title: "Theirs" }));
    const again = await editor.submit(tried, "/import", PUBLISH);
    expect(again.text).toMatch(/Not published yet.*<del>Theirs<\/del>/s);
    expect([await titleOf(record.id), await exists(other.id)]).toEqual(["Theirs", false]);
    expect(counts(await editor.submit(again, "/import", PUBLISH))).toEqual([1, 1, 0, 0]);
  },
);

test("an upload of many batches, with revisions of one record and a solution far from its problem, publishes at once", async () => {
  const many = () => Array.from({ length: 210 }, () => problem());
  const record = problem({ revision: 1 });
  await server.import(record);
  const far = { id: uniqueId("far"), kind: "solution", problem_id: "late", title: "Far" };
  const records = [record, far, ...many(), { ...record, revision: 2, title: "Second" }, problem({ id: "late" })];
  const tried = await editor.upload("/import", { "a.ndjson": records.map((one) => JSON.stringify(one)).join("\n") });
  expect(tried.text).toContain("And 12 more");
  const done = await editor.submit(tried, "/import", PUBLISH);
  expect([done.text.includes("<h1>Published"), counts(done)]).toEqual([true, counts(tried)]);
});

test("a refused file is replaced or removed, and the others stay", async () => {
  const [kept, mended] = [problem(), problem()];
  const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
  const files = {
    "kept.json": JSON.stringify(kept),
    "shot.png": png,
    "mended.json": "{",
    "report.txt": "It broke.\nTwice.\n",
  };
  const tried = await editor.upload("/import", files);
  expect(counts(tried)).toEqual([1, 0, 0, 3]);
  expect(wordsOf(tried)).toContain("This is a PNG image, not a file of records. shot.png");
  expect(wordsOf(tried)).toContain("This is plain text, not a file of records; the Add page makes drafts of it.");

  const removals = { "remove-1": "yes", "remove-3": "yes" };
  const again = await editor.upload("/import", { "mended.json": JSON.stringify(mended) }, removals, tried);
  expect([counts(again), again.text.includes("Dry run of 2 files")]).toEqual([[2, 0, 0, 0], true]);
  await editor.submit(again, "/import", PUBLISH);
  expect([await exists(kept.id), await exists(mended.id)]).toEqual([true, true]);
});

test("among too many files to show as text, a refused one can still be corrected in place", async () => {
  const files = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${n}.json`, JSON.stringify(problem())]));
  const tried = await editor.upload("/import", { ...files, "bad.md": "---\nid: mend-me\ntitel: Typed\n---\n" });
  const text = formIn(tried, "/import").fields["text-60"].replace("titel", "title");
  expect(counts(await editor.submit(tried, "/import", { "text-60": text }))).toEqual([61, 0, 0, 0]);
});

test("several files are tried together, corrected in place, and published once", async () => {
  const large = [1, 2].map((n) => JSON.stringify(problem({ id: `large-${n}`, body: "Prose é. ".repeat(9000) })));
  const tried = await editor.upload("/import", {
    "one.JSON": `\ufeff${JSON.stringify([problem({ id: "small" })], null, 2).replaceAll("\n", "\r\n")}`,
    "many.ndjson": large.join("\n"),
    "größe.md": "---\nid: typed\ntitel: Typed\n---\n",
    "latin.md": Buffer.from("---\nid: latin\ntitle: caf\xe9\n---\n", "latin1"),
  });
  expect(counts(tried)).toEqual([3, 0, 0, 2]);
  expect(tried.text).toMatch(/größe\.md, line 3.*latin\.md, line 3/s);

  const corrected = await editor.submit(tried, "/import", {
    ...PUBLISH,
    "text-2": "---\nid: typed\ntitle: Typed\n---\n",
  });
  expect([counts(corrected), await exists("small")]).toEqual([[4, 0, 0, 1], false]);
  for (const _ of [1, 2]) expect(counts(await editor.submit(corrected, "/import", PUBLISH))).toEqual([4, 0, 0, 1]);
  expect(await Promise.all(["small", "typed", "latin"].map(exists))).toEqual([true, true, false]);
  expect((await server.json("/problems/large-2.json")).body).toBe("Prose é. ".repeat(9000));
});

test("files as a Windows editor saves them publish straight from their dry run", async () => {
  const tried = await editor.upload("/import", { "a.md": "\ufeff\r\n---\r\nid: windows\r\ntitle: Saved\r\n---\r\n" });
  await editor.submit(tried, "/import", PUBLISH);
  expect(await exists("windows")).toBe(true);
});

test("a secret needs the box, and a conflict needs force", async () => {
  await server.import(problem({ id: "contested" }));
  await server.admin("records/contested/revisions", { base_revision: 1, summary: "Retitle", title: "Theirs" });
  const records = [
    problem({ id: "contested", revision: 1, title: "Mine" }),
    problem({ id: "leaky", body: `ghp_${"z9Y8x7W6v5U4t3S2r1".repeat(2)}` }),
  ];
  const tried = await editor.upload("/import", { "both.json": JSON.stringify(records) });
  expect(counts(tried)).toEqual([0, 0, 0, 2]);
  expect(tried.text).toMatch(/name="force"/);
  expect(tried.text).not.toContain("--force");
  expect(tried.text).not.toContain('value="publish"');
  const allowed = await editor.submit(tried, "/import", { ...findingTicks(tried)[0], force: "yes" });
  expect(counts(await editor.submit(allowed, "/import", PUBLISH))).toEqual([1, 1, 0, 0]);
});

test("no file, too much, and a carried file that is broken are refused with the cause", async () => {
  expect((await editor.upload("/import", {})).text).toContain("Choose at least one file");
  const tried = await editor.upload("/import", { "a.json": Buffer.alloc(17 * MB, " ") });
  const packed = formIn(tried, "/import").fields["packed-0"];
  const tooMuch = await editor.submit(tried, "/import", { "name-1": "b.json", "packed-1": packed });
  expect([tooMuch.status, tooMuch.text.includes("limit of 32 MB")]).toEqual([413, true]);
  expect((await editor.submit(tried, "/import", { "packed-0": packed.slice(0, 50) })).text).toContain("arrived broken");
});
