import { expect, test } from "vitest";
import { probesFor } from "../../../src/model/search/probes.ts";
import { problem, solution } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";

const ERROR = "kiln: the thermocouple reading is out of range (KLN0031)";

const server = await startServer();
await server.import([
  ...Array.from({ length: 520 }, (_, n) => problem({ id: `crowd-${n}`, body: "The kiln is warm.", product: "Oven" })),
  problem({ id: "mention", body: "Some say that the glaze crawls when the shelf is dusty.", product: "Wheel" }),
  problem({ id: "crawling", title: "Glaze crawls", product: "Pottery", status: "resolved" }),
  problem({
    id: "sensor",
    title: "Kiln stops",
    error: ERROR,
    children: [solution({ body: "Tighten the séparateur." })],
  }),
  problem({ id: "class", title: "BisqueTimeoutError in the cooling directory", body: "It is warm.", product: "Oven" }),
]);

const search = (q: string, rest = "") => server.json(`/api/v1/search?mode=ranked&q=${encodeURIComponent(q)}${rest}`);
const ids = async (q: string, rest?: string) => (await search(q, rest)).results.map(({ id }) => id);

test.each([
  ["a title before a mention", "why is my glaze crawling off", "crawling"],
  ["more of the words", "dusty shelf glaze", "mention"],
  ["a rare word before a common one", "warm thermocouple", "sensor"],
  ["the product that is named", "wheel glaze crawls", "mention"],
  ["a letter left out", "thermocuple", "sensor"],
  ["two letters swapped", "galze", "crawling"],
  ["a solution's word without its accent", "separateur", "sensor"],
  ["the parts of a name", "bisque timeout", "class"],
  ["another word for the same", "folder", "class"],
  ["the one title with a word that most records hold", "kiln", "sensor"],
])("ranked search finds %s", async (_what, q, id) => {
  expect((await ids(q))[0]).toBe(id);
});

test.each(["zzzzqqq", "%", "' & ! :* \\", "\u0301", "KLN0032"])("%s finds nothing", async (q) => {
  expect(await ids(q)).toEqual([]);
});

test("filters apply before the cut, and pages neither repeat nor skip", async () => {
  expect(await ids("kiln glaze", "&status=resolved")).toEqual(["crawling"]);
  await server.admin("records/crowd-519/supersede", { by: "crawling" });
  expect(await ids("kiln glaze", "&status=superseded")).toEqual(["crowd-519"]);
  await server.admin("records/crowd-519/reopen", {});
  expect(await ids("kiln glaze", "&status=superseded")).toEqual([]);
  expect(await ids("kiln glaze", "&product=wheel")).toEqual(["mention"]);
  const [first, second] = [await search("warm", "&limit=10"), await ids("warm", "&limit=10&page=2")];
  expect([...first.results.map(({ id }) => id), ...second]).toEqual(await ids("warm", "&limit=20"));
  expect(first.pagination.total).toBeLessThanOrEqual(200);
});

test("the snippet marks the word that a typo stood for", async () => {
  const [{ snippet, highlights }] = (await search("thermocuple")).results;
  expect(highlights.map(({ start, end }) => snippet.slice(start, end))).toEqual(["thermocouple"]);
});

test("the index is never asked for a term that very many records hold, nor for more rows in a larger store", () => {
  const term = (term: string, documents: number, headlines: number) => ({ term, documents, headlines, isTyped: true });
  const probes = probesFor([term("rare", 9, 2), term("error", 4_000_000, 900_000), term("the", 9_000_000, 70)]);
  expect(probes.filter(({ isSampled }) => !isSampled).map(({ query }) => query)).toEqual([
    "'rare'",
    "('^error' & '^the')",
  ]);
  expect(probes.reduce((sum, { rows }) => sum + rows, 0)).toBeLessThanOrEqual(810);
});

test("a lookup without a match names related problems, and a match or a hook's lookup does not", async () => {
  expect(await server.lookup("my glaze keeps crawling")).toEqual({
    verdict: "none",
    matches: [],
    related: [
      { id: "crawling", title: "Glaze crawls", url: `${server.url}/problems/crawling` },
      expect.objectContaining({ id: "mention" }),
    ],
  });
  const log = `${"step done\n".repeat(300)}error: the glaze crawled\n`;
  expect((await server.lookup(log)).related[0].id).toBe("crawling");
  expect(await server.lookup(ERROR)).not.toHaveProperty("related");
  expect(await server.lookup("glaze crawling", { passed_only: true })).not.toHaveProperty("related");
  expect(await server.lookup("the zebra escaped from a warm stable")).not.toHaveProperty("related");
});

test("the pages lead with ranked search, and carry the words over", async () => {
  expect((await server.get("/search?q=glaze+peels")).text).toContain('href="/problems/crawling"');
  expect((await server.get("/search?q=glaze+peels&mode=keyword")).text).toContain('href="/search?q=glaze+peels"');
  const sent = await fetch(`${server.url}/lookup`, {
    method: "POST",
    body: new URLSearchParams({ text: "glaze peels" }),
  });
  expect(await sent.text()).toMatch(/href="\/problems\/crawling".*name="q" value="glaze peels"/s);
});
