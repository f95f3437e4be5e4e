import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readMarkdown } from "../../../src/formats/markdown/read.ts";
import { recordInputMarkdown, recordMarkdown } from "../../../src/formats/markdown/write.ts";
import { settleBodyAndPack } from "../../../src/model/pack/pack.ts";
import type { RecordDocument } from "../../../src/model/records/document.ts";
import { type ChildInput, checkRecord, type RecordInput } from "../../../src/model/records/input.ts";
import { nastyText, recordInput } from "../../support/arbitraries.ts";
import { read, values } from "../../support/read-file.ts";

const seeded = { seed: 7, numRuns: 80 };

/** The record with both body and pack, as the store would hold it. */
function settled<Input extends RecordInput | ChildInput>(record: Input): Input {
  const { body, pack } = settleBodyAndPack(record.kind ?? "solution", undefined, {
    body: record.body,
    pack: record.data?.pack,
  });
  const children = "children" in record && { children: record.children?.map(settled) };
  return { ...record, body, data: { ...record.data, ...(pack && { pack }) }, ...children };
}

const page = { total: 0, page: 1, limit: 20, has_more: false, next: null };
const next = "https://example.com/problems/a.md?feedback_page=2&limit=1";

function served(record: RecordInput, note: string) {
  return {
    status: "open",
    created_at: "2026-03-04T10:00:00.000Z",
    notices: [{ code: "stale_review", text: "The last review is old." }],
    relations: [{ type: "confused_with", direction: "in", id: "1e3", kind: "problem", title: note, check: note }],
    groups: [{ environment: { version: note }, worked: 1 }],
    outcomes: [{ result: "worked", note }],
    feedback: [{ kind: "question", note }],
    pagination: { children: page, feedback: { ...page, total: 2, has_more: true, next } },
    ...settled(record),
  };
}

const markdownOf = (document: object) =>
  recordMarkdown({ children: [], negative_results: [], ...document } as unknown as RecordDocument);

describe("served Markdown", () => {
  it("reads back as the same record, even after git changes its line ends", async () => {
    const property = fc.asyncProperty(recordInput, nastyText, async (record, note) => {
      const document = served(checkRecord(record), note);
      const text = markdownOf(document);
      for (const line of document.body?.split("\n") ?? []) expect(text).toContain(line);
      expect(values(readMarkdown(text))).toEqual([document]);
      expect(values(await read(text.replace(/\r\n|\n|\r/g, "\r\n")))).toEqual([document]);
    });
    await fc.assert(property, seeded);
  });

  it("shows notices, the credit and the next page, and says each section once", () => {
    const provenance = { attribution: "From Example Docs (CC BY 4.0): https://example.com/licence" };
    const data = { pack: { observed_symptom: ["It hangs."], extra: 1 } };
    const text = markdownOf(served({ id: "a", kind: "problem", title: "A", provenance, data }, "Why?"));
    for (const part of ["The last review is old.", provenance.attribution, next]) expect(text).toContain(part);
    expect(text.slice(text.indexOf("data:"))).toBe(
      "data:\n  pack:\n    extra: 1\n---\n\n## Observed symptom\n\n- It hangs.\n",
    );
  });

  it("gives a solution its problem", () => {
    const document = served({ id: "b", kind: "solution", problem_id: "a", title: "B", body: "## Procedur\n" }, "");
    expect(values(readMarkdown(markdownOf(document)))).toEqual([document]);
  });

  it("keeps a key named __proto__ as data", () => {
    const document = served(JSON.parse('{"id":"a","kind":"problem","data":{"__proto__":{"x":1}}}'), "");
    expect(JSON.stringify(values(readMarkdown(markdownOf(document))))).toContain('"data":{"__proto__":{"x":1}}');
  });
});

describe("Markdown to edit", () => {
  it("imports as its record, without the notes to the editor", () => {
    const property = fc.property(recordInput, fc.array(nastyText, { maxLength: 2 }), (record, comments) => {
      const [back] = values(readMarkdown(recordInputMarkdown(record, comments)));
      expect(settled(checkRecord(back))).toEqual(settled(record));
    });
    fc.assert(property, seeded);
  });
});
