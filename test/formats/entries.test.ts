import { expect, it } from "vitest";
import { formatOfName } from "../../src/formats/entries.ts";
import { messages, outline, read } from "../support/read-file.ts";

const REPORT = '[BUG] Sync stops\n\nIt prints:\n\n{\n  "error": "lease lost"\n}\n\nAny ideas?\n';
const twice = (item) => JSON.stringify([item, item], null, 2);

it.each([
  ["report.txt", REPORT, "plain text"],
  ["page.md", "# Known problems\n\nText.\n\n---\nnote: more\n\nText.", "a page"],
  ["page.md", "---\ntitle: Known problems\n---\n\nText.", "a page"],
  ["page.md", "---\nid: known\ntitle: Known problems\nsidebar_position: 2\n---\n\nText.", "a page"],
  ["page.md", '---\n{"title": "Known problems"}\n---\n\nText.', "a page"],
  ["page.md", "+++\ntitle = 'Known problems'\n+++\n\nText.", "a page"],
  ["page.mdx", "---\ntitle: 'a: b: c\n---\n\nText.", "a page"],
  ["wiki.html", "<!-- saved -->\n<!doctype html>\n<h1>Known problems</h1>\n<p>Text.</p>", "a web page"],
  ["tickets.csv", "\ufeffKey;Summary;Resolution\r\nA-1;Sync stops;Retry\r\n", "a table"],
  ["issues.json", twice({ number: 1, title: "Sync stops", body: "" }), "GitHub issues"],
  ["posts.json", twice({ id: 1, postType: "question", title: "Sync stops" }), "Teams"],
  ["units.json", JSON.stringify({ data: [{ id: "ku_1", insight: { summary: "Sync stops" } }] }), "cq"],
])("says once that draft reads %s (%#)", async (name, text, what) => {
  const entries = await read(text, formatOfName(name));
  expect(entries).toHaveLength(1);
  expect(messages(entries)[0]).toMatch(new RegExp(`^This is .*${what}.*\`casebook draft\` reads it.$`));
});

it.each([
  ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n{\n{\n", "a PNG image"],
  ["PK\x03\x04\x14\0", "a ZIP archive or an Office document"],
  ["\x7fELF\x02\x01\x01\0\0", "binary data"],
  [twice({ id: 7, displayName: "A" }), "another tool's JSON"],
])("says in one sentence what else a file is (%#)", async (bytes, what) => {
  expect(messages(await read(Buffer.from(bytes, "latin1")))).toEqual([`This is ${what}, not a file of records.`]);
});

it("keeps the exact cause for a record's own slip", async () => {
  expect(messages(await read("---\nid: a\ntitel: b\n---\n"))[0]).toContain('did you mean "title"');
  expect(messages(await read("---\nkind: problem\ntitle: b\n---\n"))[0]).toContain("/id: is required");
});

it("reads the records around a line that is none", async () => {
  const record = JSON.stringify({ id: "a", kind: "problem", title: "A" });
  expect(outline(await read(`npm notice\n${record}\n`))).toEqual(["1: invalid_json", "a"]);
  expect(outline(await read(`{"number":1,"title":"B"}\n${record}\n`))).toEqual(["1: invalid_input", "a"]);
});
