import { expect, test } from "vitest";
import { FIRST_PAGES } from "../../../src/model/pagination.ts";
import { recordPage } from "../../../src/pages/record/record-page.tsx";
import { comment, group, outcome, pageOf, site, solution, textOf, view } from "../../support/views.ts";

const text = (fields) => textOf(recordPage(site, view({ children: [solution({ revision: 2 })], ...fields })));

test("outcomes of an earlier revision are marked as such, and current ones are not", () => {
  expect(text({ outcomes: [outcome({ revision: 1 })] })).toContain("Earlier revision 1");
  expect(text({ groups: [group({ revision: 1, worked: 1 })] })).toContain("Earlier revision 1");
  expect(text({ outcomes: [outcome({ revision: 2 })], groups: [group({ revision: 2 })] })).not.toContain("Earlier");
});

test("the table counts unverified operators apart", () => {
  const unverified = { worked: 5, partly_worked: 0, did_not_work: 0 };
  expect(text({ groups: [group({ revision: 2, worked: 3, did_not_work: 1, unverified })] })).toContain(
    "node 22.4.0linux3 +501",
  );
});

test.each([
  [{ verified: false, withheld: "unreviewed" }, /withheld.*Unverified/],
  [{ withheld: "suppressed" }, /An admin erased this text/],
])("a report or a comment with %o says why its text is missing", (fields, words) => {
  expect(text({ outcomes: [outcome(fields)] })).toMatch(words);
  expect(text({ feedback: [comment(fields)] })).toMatch(words);
});

test("the table runs from the oldest version to the newest", () => {
  const groups = ["2.10.0", "2.9.1"].map((version) => group({ environment: { version } }));
  expect(text({ groups })).toMatch(/2\.9\.1.*2\.10\.0/);
});

test("a discounted report says that it is not counted", () => {
  expect(text({ outcomes: [outcome({ discounted: true })] })).toContain("Not counted");
});

test.each([
  ["leads_to", "out", "Can lead toOtherLook at the code."],
  ["leads_to", "in", "Can follow fromOtherLook at the code."],
  ["confused_with", "in", "Easily confused withOtherTo tell them apart: Look at the code."],
  ["supersedes", "in", "Replaced byOther"],
])("a relation %s reads rightly from its %s end", (type, direction, words) => {
  const relation = { type, direction, id: "other", kind: "problem", title: "Other", check: "Look at the code." };
  expect(text({ relations: [relation] })).toContain(words);
});

test.each(["children", "groups", "outcomes", "feedback", "relations"])(
  "the links that page %s keep the revision and the other lists, and land on the list",
  (list) => {
    const paging = { ...FIRST_PAGES, [`${list}_page`]: 2, limit: 5 };
    const html = recordPage(site, view({ current_revision: 2, pagination: { [list]: pageOf(12, 2, 5) } }, { paging }));
    const [, address, anchor] = /href="([^"]*)#(\w+)" rel="next"/.exec(html);
    expect(address).toBe(`/problems/port-in-use/revisions/1?${list}_page=3&amp;limit=5`);
    expect(html).toContain(`id="${anchor}"`);
  },
);

test("a page past the end leads back to the last one", () => {
  const paging = { ...FIRST_PAGES, outcomes_page: 99 };
  const html = recordPage(site, view({ pagination: { outcomes: pageOf(45, 99) } }, { paging }));
  expect(html).toContain('?outcomes_page=3#reports" rel="prev"');
});
