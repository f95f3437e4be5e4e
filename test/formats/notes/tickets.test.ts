import { expect, it } from "vitest";
import { digestOf, drafted } from "../../support/bug-reports.ts";

const ERROR = "Error: lid lock is jammed shut";
const ROWS = [
  ["Number", "Short description", "Description", "Close notes"],
  ["INC7", "Lid is stuck", ERROR, '"Oil the hinge; wait, then lift it."'],
];
const sheet = (separator, rows = ROWS) => rows.map((row) => row.join(separator)).join("\r\n");
const EXPECTED = [["Lid is stuck", [ERROR], ["Oil the hinge; wait, then lift it"]]];

it.each(
  Object.entries({
    semicolons: sheet(";"),
    tabs: sheet("\t"),
    "a line that names the separator": `sep=;\r\n${sheet(";")}`,
    "a title, empty rows and an empty column": `\ufeff,Tickets of March,,,\r\n,,,,\r\n${sheet(
      ",",
      [ROWS[0], [], ["", "", ""], ROWS[1]].map((row) => ["", ...row]),
    )}\r\n,,,,\r\n`,
    "other letter case and spaces": sheet(", ", [
      ["NUMBER", "short_description ", "description", "CLOSE NOTES"],
      ROWS[1],
    ]),
  }),
)("reads a sheet with %s", async (_variant, text) => {
  expect(digestOf(await drafted(text, "a.csv"))).toEqual(EXPECTED);
});

it("takes the names of columns, and says when they are needed or wrong", async () => {
  const text = sheet(",", [["Nr", "Headline", "Story", "Outcome"], ROWS[1]]);
  const columns = { title: "headline", description: "Story", fix: "Outcome" };
  expect(digestOf(await drafted(text, "a.csv", { columns }))).toEqual(EXPECTED);
  await expect(drafted(text, "a.csv")).rejects.toThrow(/No row names the columns.*--column/);
  await expect(drafted(text, "a.csv", { columns: { fix: "Cure" } })).rejects.toThrow(/columns "Cure"/);
});

it("names the row whose quote is never closed", async () => {
  await expect(drafted(`${sheet(",")}\nINC8,"Open,a,b\nINC9,c,d,e`, "a.csv")).rejects.toThrow("line 3 has a quote");
});

it("keeps a ticket's id when it is retitled, and tells two sheets' first tickets apart", async () => {
  const idOf = async (key, title) => (await drafted(`ID,Title\n${key},${title}`, "a.csv")).drafts[0].record.id;
  expect(await idOf("INC7", "Lid is stuck")).toBe(await idOf("INC7", "Lid sticks"));
  expect(await idOf("1", "Lid is stuck")).not.toBe(await idOf("1", "Heat escapes"));
});

it("keeps internal names only when it is told to", async () => {
  const text = "Title,Fix\nNo packages,Use mirror.office.lan as the registry.";
  const titleOf = async (options) => digestOf(await drafted(text, "a.csv", options))[0][2][0];
  expect(await titleOf()).toBe("Use host.example.com as the registry");
  expect(await titleOf({ keepInternalNames: true })).toBe("Use mirror.office.lan as the registry");
});

it("says why a header alone gives no draft", async () => {
  await expect(drafted("Summary,Resolution\n,\n", "a.csv")).rejects.toThrow("no rows under it");
});
