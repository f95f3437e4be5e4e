import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readMarkdown } from "../../../src/formats/markdown/read.ts";
import { TEMPLATE } from "../../../src/formats/markdown/template.ts";
import { LIMITS } from "../../../src/model/limits.ts";
import { settleBodyAndPack } from "../../../src/model/pack/pack.ts";
import { checkRecord } from "../../../src/model/records/input.ts";
import { nastyText } from "../../support/arbitraries.ts";
import { outline, read, values } from "../../support/read-file.ts";

const FILE = `---
id: 404
kind: problem
title: The port is taken
data:
  editorial_review_date: 2026-03-04
  versions:
    - from: 1.10
      fixed_in: 2
---

## Exact error or signature

- bind: address in use

---
id: free-it
kind: solution
title: Free the port
---

## Procedure

- Find the old process.
- Stop it.
`;

const RECORD = {
  id: "404",
  kind: "problem",
  title: "The port is taken",
  body: "## Exact error or signature\n\n- bind: address in use",
  data: {
    editorial_review_date: "2026-03-04",
    versions: [{ from: "1.10", fixed_in: "2" }],
    pack: { exact_signature: ["bind: address in use"] },
  },
  children: [
    {
      id: "free-it",
      kind: "solution",
      title: "Free the port",
      body: "## Procedure\n\n- Find the old process.\n- Stop it.",
      data: { pack: { steps: ["Find the old process.", "Stop it."] } },
    },
  ],
};

const only = (text: string) => checkRecord(values(readMarkdown(text))[0]);

describe("a typed Markdown file", () => {
  it.each(
    Object.entries({
      "as it is": FILE,
      "with a BOM and CRLF": `\ufeff${FILE.replaceAll("\n", "\r\n")}`,
      "with CR": FILE.replaceAll("\n", "\r"),
      "with blank lines and trailing spaces": `\n${FILE.replaceAll("\n", "  \n\n")}`,
      "without blank lines": FILE.replace(/\n+/g, "\n").trim(),
      "with tabs": FILE.replace(/^ {2}/gm, "\t"),
      "with a tab among spaces": FILE.replace("  editorial", "\teditorial"),
      "indented as a whole": FILE.replace(/^/gm, "  "),
      "without kinds": FILE.replace(/kind: .*\n/g, ""),
      "with the title repeated": FILE.replace("## Exact", "# The port is taken\n## Exact"),
      "with the title as a heading": FILE.replace("title: Free the port\n---", "---\n# Free the port"),
      "with other lists": FILE.replace("- Find the old", "1. Find the\n   old").replace("- Stop", "* Stop"),
      "with headings in capitals": FILE.replace(/^##.*/gm, (heading) => heading.toUpperCase()),
      "with comments and empty sections": `<!-- a -->\n${FILE}<!--\n---\nid: off\n---\n-->\n## Limitations\n\n---\n`,
    }),
  )("reads the same %s", async (_, text) => {
    expect(values(await read(text, undefined, 5))).toEqual([RECORD]);
    expect(values(readMarkdown(text))).toEqual([RECORD]);
  });

  it("keeps types under data, but never changes how a number was typed", () => {
    const { data } = only("---\nid: a\ndata: {n: 2, ok: true, no: null, version: 1.5, python: 3.10, zip: 007}\n---");
    expect(data).toEqual({ n: 2, ok: true, no: null, version: "1.5", python: "3.10", zip: "007" });
  });

  it("drops trailing spaces in code, which nobody can see", () => {
    expect(only("---\nid: a\n---\n## Problem\n```\nmake \\ \n```").data?.pack).toEqual({
      problem: ["```\nmake \\\n```"],
    });
  });

  it("reads version as a range of one", () => {
    const { data } = only("---\nid: a\nproduct: tool\nversion: 1.10\n---");
    expect(data).toEqual({ versions: [{ product: "tool", from: "1.10", through: "1.10" }] });
  });

  it("keeps other headings, rules and front matter inside code as written", () => {
    const body = "Intro\n\n---\n\nNote: one\n\n## Background\n\n* two\n\n```\n---\nid: b\n---\n<!-- c -->\n```";
    expect(only(`---\nid: a\n---\n${body}\n`)).toEqual({ id: "a", kind: "problem", body });
  });

  it.each([
    ["- Stop it.\n", { steps: ["Find the old process."] }],
    [/## Procedure.*/s, undefined],
  ])("deletes %s from the record with the text", (text, pack) => {
    const [child] = only(FILE.replace(text, "")).children ?? [];
    const previous = { body: RECORD.children[0]?.body ?? "", pack: RECORD.children[0]?.data.pack };
    expect(settleBodyAndPack("solution", previous, { body: child?.body, pack: child?.data?.pack }).pack).toEqual(pack);
  });

  it("starts a new record at another problem, or at a solution of another", () => {
    const entries = readMarkdown(`${FILE}---\nid: b\nproblem_id: z\n---\n${FILE.replace("404", "c")}`);
    expect(values(entries)).toMatchObject([RECORD, { id: "b", kind: "solution" }, { id: "c" }]);
  });
});

describe("a faulty Markdown file", () => {
  it.each([
    ["## Procedure", "## Proceedure", 22, 'did you mean "## Procedure"'],
    ["## Procedure", "##Procedure", 22, 'did you mean "## Procedure"'],
    ["title: Free", "titel: Free", 19, 'did you mean "title"'],
    ["fixed_in", "fixed-in", 9, 'did you mean "fixed_in"'],
    ["2026-03-04", "03/04/2026", 6, "ambiguous"],
    ["The port is", "error: port", 4, "in quotes"],
    ["The port is", "See #12", 4, "starts a comment"],
    ["The port is", "`port`", 4, "in quotes"],
    ["The port is", "&port", 4, "in quotes"],
    ["kind: problem", "title: Twice", 4, "given twice"],
    ["id: free-it\n", "", 16, "/children/0/id: is required"],
    ["- Stop it.", "```", 25, "code fence that starts here is never closed"],
    ["- Stop it.", "<!-- stop", 25, "comment that starts here is never closed"],
    ["port\n---", "port", 16, "front matter that starts here is never closed"],
    ["---\nid: free-it", "id: free-it", 17, "outside front matter"],
    ["---\nid: 404", "id: 404", 1, "starts with front matter"],
    ["Stop it", "Stop\0", 25, "NUL"],
    ["in use", "x".repeat(9000), 12, "limit of 8 KB"],
  ])("is refused when %j changes (%#)", (from, to, line, cause) => {
    const entries = readMarkdown(FILE.replace(from, to));
    expect(entries).toMatchObject([{ line, refusal: { message: expect.stringContaining(cause) } }]);
  });

  it("refuses a record that is not UTF-8 or too large, and reads on", async () => {
    const latin = Buffer.from(FILE.replace("Stop", "Arrêt") + FILE, "latin1");
    expect(outline(await read(latin))).toEqual(["25: invalid_encoding", "404"]);
    expect(outline(await read(`${FILE}${"x".repeat(5 * LIMITS.recordBytes)}\n${FILE}`))).toEqual([
      "1: too_large",
      "404",
    ]);
  });

  it("gives records or refusals within the file, however it is mutated", () => {
    const property = fc.property(fc.nat(FILE.length), fc.nat(20), nastyText, (at, cut, text) => {
      const mutated = FILE.slice(0, at) + text + FILE.slice(at + cut);
      const entries = readMarkdown(mutated);
      expect(entries).not.toEqual([]);
      for (const entry of entries) {
        expect(mutated.split(/\r\n|\n|\r/)[entry.line - 1]).toBeDefined();
        if ("value" in entry) checkRecord(entry.value);
        else expect(entry.refusal.code).toMatch(/^invalid_(markdown|input)$/);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});

describe("the template", () => {
  it("is refused until it is filled in", () => {
    expect(outline(readMarkdown(TEMPLATE))).toEqual(["6: invalid_input"]);
  });

  it("publishes what was typed and none of its guidance", () => {
    const filled = TEMPLATE.replace("\nid:\n", "\nid: a\n")
      .replace("\nid:\n", "\nid: b\n")
      .replace(/^title:/gm, "title: T");
    const body = "## Limitations\n\n- Slow.";
    expect(only(`${filled}- Slow.\n`)).toEqual({
      ...{ id: "a", kind: "problem", title: "T", product: null, body: "" },
      children: [{ id: "b", kind: "solution", title: "T", body, data: { pack: { limitations: ["Slow."] } } }],
    });
  });

  it("has optional keys that work once uncommented", () => {
    const filled = TEMPLATE.replace(/^(id|title):$/gm, "$1: a").replace(/^# (?=[a-z ])/gm, "");
    expect(only(filled.replaceAll("YYYY-MM-DD", "2026-03-04")).data?.versions?.[0]?.through).toBe("1.10");
  });
});
