import { expect, test } from "vitest";
import { diffPage } from "../../../src/pages/record/diff-page.tsx";
import { site } from "../../support/views.ts";

function diff(from, to) {
  const html = diffPage(site, {
    id: "a",
    kind: "problem",
    title: "A",
    from: 1,
    to: 2,
    revisions: [],
    changes: [{ field: "body", from, to }],
  });
  return /<\/figcaption><div>(.*)<\/div><\/figure>/s.exec(html)[1];
}
const lines = (count, word) => Array.from({ length: count }, (_, n) => `${word}${n}`).join("\n");

test("a rewritten phrase is one removal and one addition", () => {
  expect(diff("Stop the old server now", "Stop the <b> holder now")).toBe(
    "Stop the <del>old server</del><ins>&lt;b&gt; holder</ins> now",
  );
});

test("long unchanged stretches are folded around the change", () => {
  const html = diff(`${lines(10, "a")}\nold\n${lines(10, "b")}`, `${lines(10, "a")}\nnew\n${lines(10, "b")}`);
  const fold = '<span class="fold">8 unchanged lines</span>';
  expect(html).toBe(`${fold}a8\na9\n<del>old</del><ins>new</ins>\nb0\nb1${fold}`);
});

test("texts too different to compare are shown whole, as one replacement", () => {
  const [from, to] = [lines(20_000, "a"), lines(20_000, "b")];
  expect(diff(from, to) === `<del>${from}</del><ins>${to}</ins>`).toBe(true);
});
