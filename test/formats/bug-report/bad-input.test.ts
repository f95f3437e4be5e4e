import fc from "fast-check";
import { expect, it } from "vitest";
import { Refusal } from "../../../src/model/errors.ts";
import { scanValue } from "../../../src/model/privacy/scan.ts";
import { checkRecord } from "../../../src/model/records/input.ts";
import { firstDraft, REPORTS } from "../../support/bug-reports.ts";

async function outcomeOf(text) {
  try {
    return (await firstDraft(text)).record;
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}

it.each([
  ["nothing", " \n\n", "invalid_input"],
  ["a form left blank", "### Version\n\n_No response_\n\n### Checklist\n\n- [x] I searched", "invalid_input"],
  ["more than 1 MB", "é".repeat(600_000), "too_large"],
  ["a page of too many tags", `<html>${"<div>".repeat(50_000)}`, "too_large"],
  ["UTF-16", Buffer.from("Sync stops", "utf16le").toString(), "invalid_encoding"],
  ["JSON cut short", '{"body": "It sto', "invalid_json"],
])("refuses %s", async (_name, text, code) => {
  expect(await outcomeOf(text)).toBe(code);
});

it.each(["a", "- a\n", "`", "<!--", "Error: a\n", "a commented now\nb\n", "I tried it, but no luck. "])(
  "gets through a megabyte of %j",
  async (unit) => {
    const record = await outcomeOf(`Sync stops\n\n${unit.repeat(1_000_000 / unit.length)}`);
    expect(record.title).toBe("Sync stops");
    expect(JSON.stringify(record).length).toBeLessThan(100_000);
  },
);

it("survives deeply nested HTML", async () => {
  expect((await outcomeOf(`<html><h1>Sync stops</h1>${"<div>".repeat(10_000)}`)).title).toBe("Sync stops");
});

it("gives a valid, clean record or a refusal for any mutated report", async () => {
  const marks = fc.constantFrom(
    "\n",
    "\n\n",
    "```",
    "### ",
    "**",
    "<!--",
    "<pre>",
    "\0",
    "\ud83d",
    "/home/pq7",
    "Workaround: ",
    "(",
    "\\",
  );
  const edit = fc.tuple(fc.nat(2000), fc.nat(60), fc.oneof(marks, fc.string({ unit: "binary" })));
  const check = async (report, edits) => {
    const outcome = await outcomeOf(
      edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), report),
    );
    if (typeof outcome === "string") return;
    expect(checkRecord(outcome).kind).toBe("problem");
    expect(await scanValue(outcome)).toEqual([]);
  };
  const property = fc.asyncProperty(fc.constantFrom(...Object.values(REPORTS)), fc.array(edit), check);
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
