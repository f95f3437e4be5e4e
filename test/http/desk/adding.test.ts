import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { problem } from "../../support/builders.ts";
import { formIn, signedInEditor, type Visitor } from "../../support/desk-visitor.ts";
import { type Server, startServer } from "../../support/server.ts";

const REPORT = readFileSync("test/fixtures/desk/saved-page.txt", "utf8");
const PUBLISH = { intent: "publish" };
const MB = 1024 * 1024;

let server: Server;
let editor: Visitor;
beforeAll(async () => {
  server = await startServer();
  editor = await signedInEditor(server);
});

const counts = (page) => [...page.text.matchAll(/<dd>(\d+)<\/dd>/g)].map(([, count]) => Number(count));
const exists = async (id) => (await server.get(`/api/v1/records/${id}`)).status === 200;

test("a report gives the same draft pasted or as a file, with its gaps and duplicates, and stores nothing", async () => {
  const error = "LC2207: cover art rejected: unsupported scan mode in frame header";
  await server.import(problem({ title: "Known cover trouble", error }));
  const before = await server.json("/api/v1/changes");
  const pasted = await editor.upload("/draft", {}, { text: REPORT });
  const chosen = await editor.upload("/draft", { "page.TXT": `\ufeff${REPORT.replaceAll("\n", "\r\n")}` });
  expect(formIn(chosen, "/new").fields.text).toBe(formIn(pasted, "/new").fields.text);
  expect(formIn(pasted, "/new").fields.text).toContain("\ntitle: Publishing an episode stops when the cover");
  for (const page of [pasted, await editor.submit(pasted, "/new")]) {
    expect(page.text).toMatch(/Likely duplicates.*Known cover trouble.*<li>No version with a fix was found/s);
    expect(page.text).not.toContain("marisol");
  }
  expect(await server.json("/api/v1/changes")).toEqual(before);
});

test.each([
  ["nothing", {}, "", 422, "empty"],
  ["both text and a file", { "a.txt": "x" }, "My report", 422, "not both"],
  ["bytes that are not UTF-8", { "a.txt": Uint8Array.of(65, 10, 0xe9) }, "", 400, "Line 2 is not UTF-8"],
  ["too much text", {}, "long ".repeat(MB / 4), 413, "limit of 1 MB"],
])("a report of %s is refused with the cause, and what was pasted stays", async (_name, files, text, status, cause) => {
  const reply = await editor.upload("/draft", files, { text });
  expect([reply.status, reply.text.includes(cause)]).toEqual([status, true]);
  expect(formIn(reply, "/draft").fields.text).toBe(text);
});

test("the templates are refused while blank, and publish a problem and a further solution once filled in", async () => {
  const blank = await editor.get("/desk/new");
  expect((await editor.submit(blank, "/new", PUBLISH)).status).toBe(422);
  const values = ["id: fresh", "title: Fresh trouble", "id: fresh-first", "title: First remedy"];
  const text = formIn(blank, "/new").fields.text.replace(/^(id|title):$/gm, () => values.shift());
  const tried = await editor.submit(blank, "/new", { text });
  expect(tried.text).toContain("a new problem with 1 solution");
  expect([
    (await editor.submit(tried, "/new", PUBLISH)).status,
    (await editor.submit(tried, "/new", PUBLISH)).status,
  ]).toEqual([303, 303]);
  expect((await editor.submit(blank, "/new", { text })).text).toMatch(/The id fresh\S* is in use/);

  const form = await editor.get("/desk/records/fresh/solution");
  const filled = formIn(form, "/solution").fields.text.replace("title:", "title: Second remedy");
  await editor.submit(await editor.submit(form, "/solution", { text: filled }), "/solution", PUBLISH);
  const { children } = await server.json("/problems/fresh.json");
  expect(children.map(({ title }) => title)).toEqual(["First remedy", "Second remedy"]);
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
  expect(tried.text).toMatch(/name="accept".*name="force"/s);
  expect(tried.text).not.toContain('value="publish"');
  const allowed = await editor.submit(tried, "/import", { accept: "yes", force: "yes" });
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
