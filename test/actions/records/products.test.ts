import { expect, test } from "vitest";
import { sameProduct } from "../../../src/model/assessment/products.ts";
import { problem } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";

const ERROR = "fatal: the wheel has stalled under its load (WHL0042)";
const NAMES = { a: "node", b: "Node.js", c: "nodejs", d: "PostgreSQL", e: "postgres", f: "Deno" };

const server = await startServer();
await server.import(Object.entries(NAMES).map(([id, product]) => problem({ id, product, error: ERROR })));
const ids = async (path: string) => (await server.json(`/api/v1/${path}`)).results.map(({ id }) => id).sort();

test.each([
  ["k8s", "Kubernetes", true],
  [".NET", "dotnet", true],
  ["Next.js", "nextjs", true],
  ["C++", "cpp", true],
  ["C", "C++", false],
  ["Java", "JavaScript", false],
  ["Angular", "AngularJS", false],
  ["GitHub", "GitHub CLI", false],
])("%s and %s are one product: %s", (one, other, expected) => {
  expect(sameProduct(one, other)).toBe(expected);
});

test.each([
  ["node", "abc"],
  ["Node.js", "abc"],
  ["nodejs", "abc"],
  ["postgres", "de"],
  ["PostgreSQL", "de"],
])("%s means its product in filters, in search and in lookup's order", async (name, expected) => {
  expect(await ids(`problems?product=${name}`)).toEqual([...expected]);
  expect(await ids(`search?q=wheel&product=${name}`)).toEqual([...expected]);
  for (const mode of ["ranked", "keyword"]) expect(await ids(`search?mode=${mode}&q=${name}`)).toEqual([...expected]);
  const { matches } = await server.lookup(ERROR, { product: name, limit: expected.length });
  expect(matches.map(({ id }) => id)).toEqual([...expected]);
});

test("a product has one page, at the address of each of its names, and its records keep their spelling", async () => {
  const links = (await server.get("/products")).text.match(/href="\/products\/[^"]+/g);
  expect(links).toEqual(["deno", "node-js", "postgresql"].map((slug) => `href="/products/${slug}`));
  for (const slug of ["node", "nodejs", "node-js"]) {
    const { text } = await server.get(`/products/${slug}`);
    expect(text).toContain("3 problems");
    expect(text).toContain(`rel="canonical" href="${server.url}/products/node-js"`);
  }
  expect((await server.json("/problems/c.json")).product).toBe("nodejs");
});
