import { expect, test } from "vitest";
import { lookupPage } from "../../../src/pages/lookup/lookup-page.tsx";
import { match, site, solution, textOf, view } from "../../support/views.ts";

const record = view({
  provenance: { attribution: "Port Notes, CC BY 4.0" },
  children: [solution({ pack: { steps: ["Stop the holder."] } })],
});
const page = (text, found) => lookupPage(site, { text }, { verdict: found.verdict, matches: [found] }, [record]);

test("a match marks its line between its neighbours, and gives the steps and the credit", () => {
  const why = { ...match().why, line: 2 };
  const html = page(
    "\u001b[32m> start\u001b[0m\r\nError: listen EADDRINUSE\r\nexit 1",
    match({ why, applies: "fixed" }),
  );
  expect(html).toContain(
    '<li value="1">&gt; start</li><li value="2"><mark>Error: listen EADDRINUSE</mark></li><li value="3">exit 1</li>',
  );
  for (const part of ["fixed in your version", "Stop the holder.", "Port Notes"]) expect(textOf(html)).toContain(part);
});

test("a possible match gives the recorded error to compare, and no steps", () => {
  const shown = textOf(page("Error: listen", match({ verdict: "possible" })));
  expect(shown).toContain("On recordlisten EADDRINUSE");
  expect(shown).not.toContain("Stop the holder.");
});

test("a large log is not sent back, whether its lines are many or long", () => {
  for (const log of ["noise\n".repeat(170_000), `${"x".repeat(500_000)}\n`.repeat(2)]) {
    expect(page(log, match()).length).toBeLessThan(10_000);
  }
});

test("a miss says what to do next, and keeps the text in the form and out of every link", () => {
  const html = lookupPage(site, { text: "zebra crossed" }, { verdict: "none", matches: [] }, []);
  expect(html).toContain('href="/search"');
  expect(html).toContain(">\nzebra crossed</textarea>");
  expect(html).toContain('name="q" value="zebra crossed"');
  expect(html).not.toMatch(/(href|action)="[^"]*zebra/);
});
