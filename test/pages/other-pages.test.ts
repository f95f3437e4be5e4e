import { expect, test } from "vitest";
import { problemDetails, Refusal } from "../../src/model/errors.ts";
import { errorPage } from "../../src/pages/error-page.tsx";
import { homePage } from "../../src/pages/home-page.tsx";
import { listPage, productsPage } from "../../src/pages/list-page.tsx";
import { lookupPage } from "../../src/pages/lookup/lookup-page.tsx";
import { diffPage } from "../../src/pages/record/diff-page.tsx";
import { historyPage } from "../../src/pages/record/history-page.tsx";
import { recordPage } from "../../src/pages/record/record-page.tsx";
import { searchPage } from "../../src/pages/search-page.tsx";
import { comment, group, listed, match, outcome, pageOf, site, solution, textOf, view } from "../support/views.ts";

const error = (code, detail = "No.") => errorPage(site, problemDetails(new Refusal(code, detail), "request-1"));
const event = { event: "revised", revision: 2, at: "2026-03-04", by: { operator_name: "Acme" }, accepted_findings: [] };
const history = (...events) => ({
  id: "a",
  kind: "problem",
  title: "A",
  current_revision: 3,
  history: events,
  pagination: pageOf(1),
});

test("an empty store says how to fill it", () => {
  expect(homePage(site, { problems: 0, products: [], recent: [] })).toContain("casebook serve --with-starter");
});

test("search marks overlapping highlights once, and its next page keeps the filters", () => {
  const results = [
    listed({
      snippet: "a <b> c d",
      highlights: [
        { start: 4, end: 7 },
        { start: 2, end: 5 },
      ],
    }),
  ];
  const html = searchPage(
    site,
    { q: "C++ & b", mode: "exact", product: "C++" },
    { results, pagination: pageOf(45) },
    [],
  );
  expect(html).toContain("a <mark>&lt;b&gt;</mark><mark> c</mark> d");
  expect(html).toContain('href="/search?q=C%2B%2B+%26+b&amp;mode=exact&amp;product=C%2B%2B&amp;page=2" rel="next"');
  expect(html).toContain('<option value="c-plus-plus" selected="">C++</option>');
});

test("history links to a revision and its changes, unless it was erased", () => {
  const links = /revisions\/2|diff\?from=1&amp;to=2/g;
  expect(historyPage(site, history(event)).match(links)).toHaveLength(2);
  expect(historyPage(site, history({ ...event, suppressed: true })).match(links)).toBeNull();
});

test.each([
  ["not_found", 'action="/lookup"'],
  ["token_required", 'href="/desk/sign-in"'],
  ["database_unavailable", "does not mean that the page is gone"],
  ["invalid_parameter", "The API reference at /docs"],
  ["internal_error", "request-1"],
])("the page for %s offers a way on", (code, sign) => {
  expect(error(code)).toContain(sign);
});

const X = "\"'></textarea></title></script><x-tag>Promise<Response>";
const environment = { product: X, version: X, os: X };
const marked = view({
  title: X,
  product: X,
  body: `Prose ${X}`,
  status_reason: X,
  author: { name: X },
  provenance: { attribution: `Credit ${X}`, disclosure: `Origin ${X}`, [X]: X },
  warnings: [`Warning ${X}`],
  pack: { exact_signature: [X], known_negative_results: [`${X} Result: ${X} Why it misleads: ${X}`] },
  freshness: { versions: [{ product: X, from: X, fixed_in: X }] },
  sources: [{ title: X, summary: X, url: `https://example.com/${X}` }],
  children: [solution({ title: X, pack: { steps: [X, `\`a\` ${X}`] } })],
  outcomes: [outcome({ note: X, environment })],
  groups: [group({ environment })],
  feedback: [comment({ note: X, url: `https://example.com/${X}` })],
  relations: [{ type: "related", direction: "out", id: "b", kind: "problem", title: X, check: X }],
});
const product = { name: X, slug: "x", problems: 1 };
const list = { results: [listed({ title: X, snippet: `a${X}`, product: X, attribution: X })], pagination: pageOf(45) };
const found = match({ verdict: "possible", why: { signature: X, excerpt: X, line: 1 } });

test.each(
  Object.entries({
    record: () => recordPage(site, marked),
    home: () => homePage(site, { problems: 1, products: [product], recent: list.results }),
    lookup: () => lookupPage(site, { text: X, ...environment }, { verdict: "possible", matches: [found] }, [marked]),
    search: () => searchPage(site, { q: X, product: X }, list, [product]),
    list: () => listPage(site, product, { page: 1, limit: 20 }, list),
    products: () => productsPage(site, [product]),
    history: () => historyPage(site, { ...history({ ...event, summary: X, by: { operator_name: X } }), title: X }),
    diff: () =>
      diffPage(site, {
        ...history(),
        title: X,
        from: 1,
        to: 2,
        revisions: [],
        changes: [{ field: X, from: "", to: X }],
      }),
    error: () => error("not_found", X),
  }),
)("text stays text on the %s page", (_name, render) => {
  const html = render();
  expect(html.startsWith("<!doctype html>")).toBe(true);
  expect(html).not.toContain("<x-tag");
  expect(textOf(html)).toContain(X);
});
