import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.ts";
import { problem, solution, uniqueId } from "../support/builders.ts";
import { signedInEditor } from "../support/desk-visitor.ts";
import { expectRefusal, startScene } from "../support/scene.ts";

const { server, editor, nobody, unverified, newCase, problemAt, solutionAt } = await startScene();
const [stranger, desk] = [await unverified(), await signedInEditor(server)];

/** Escaping makes a character six at most, and a page may show a text twice. The rest is the page's own frame. */
const bound = (sent: unknown) => 16 * JSON.stringify(sent).length + 60_000;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const many = fc.integer({ min: 1000, max: 2500 });
const text = fc
  .tuple(fc.constantFrom("&", '"', "`", "<", "k", "a ", "é", "*a"), many)
  .map(([piece, count]) => piece.repeat(count));
const wide = fc.oneof(
  many.map((count) => times(count, (at) => at % 10)),
  many.map((count) => Object.fromEntries(times(count, (at) => [`k${at}`, 1]))),
  fc.constant(times(90, () => 1)),
);
const deep = fc
  .tuple(fc.integer({ min: 0, max: 25 }), fc.oneof(text, fc.constant("k")), wide)
  .map(([depth, key, inner]) => ({ [key]: times(depth, () => 0).reduce((value) => ({ d: value }), inner) }));
const versionLines = many.map((count) => times(count, (at) => `seen in 1.${at}`));

/** Fields of a record, each of a shape that a renderer may multiply. */
const SHAPES: Record<string, fc.Arbitrary<object>> = {
  "unknown keys in a source": deep.map((extra) => ({ sources: [{ title: "A source", ...extra }] })),
  "unknown data": deep.map((data) => ({ data })),
  "unknown provenance": deep.map((provenance) => ({ provenance })),
  "a long credit": text.map((one) => ({ provenance: { attribution: one.repeat(20) } })),
  "a long step": text.map((step) => ({ children: [solution({ data: { pack: { steps: [step] } } })] })),
  "many versions": versionLines.map((lines) => ({
    product: "&".repeat(200),
    data: { pack: { version_freshness_boundary: lines } },
  })),
  "a source that many cite": fc.tuple(text, fc.constantFrom(3, 20)).map(([one, count]) => ({
    sources: [{ source_id: "s", summary: one.repeat(count) }],
    children: times(30, () => solution({ data: { source_ids: ["s"] } })),
  })),
};

test.each(Object.entries(SHAPES))(
  "no reply about a record with %s is out of proportion to it",
  async (_name, fields) => {
    await fc.assert(
      fc.asyncProperty(fields, async (given) => {
        const error = `kiln: the ${uniqueId("damper")} will not open`;
        const record = problem({ product: uniqueId("kiln"), ...given });
        record.data = { ...(record.data as object), symptom_signature: { literal_error_text: error } };
        const { id } = await stranger.must("problems", record);
        const replies = {
          proposal: await editor.get(`proposals/${id}`),
          desk: await desk.get(`/desk/proposals/${id}`),
        };
        await editor.must(`proposals/${id}/approve`);
        await editor.revise(record.id, 1, { data: { k: null }, provenance: null, title: "Plainer" });
        for (const end of ["/revisions/1", "/diff"].flatMap((end) => [end, `${end}.json`, `${end}.md`]))
          replies[end] = await server.get(`/problems/${record.id}${end}`);
        for (const [place, reply] of Object.entries(replies)) {
          expect(reply.status, place).toBe(200);
          expect(reply.text.length, place).toBeLessThan(bound(record));
        }
        expect((await server.get(`/problems/${record.id}.md?view=brief`)).text.length).toBeLessThan(2500);
      }),
      { seed: 15, numRuns: 4, endOnFailure: true },
    );
  },
);

test("lists and the feed show only the start of a long credit", async () => {
  await newCase(0, { provenance: { attribution: "&".repeat(200_000) } });
  for (const path of ["/", "/problems?limit=100", "/api/v1/problems?limit=100", "/feed.atom"])
    expect((await server.get(path)).text.length, path).toBeLessThan(100_000);
});

test("the list of proposals abridges a large input, and keeps a small one whole", async () => {
  const sender = await unverified();
  const [small, large] = [problem({ body: "Short." }), problem({ body: "Long. ".repeat(5000) })];
  for (const sent of [small, large]) await sender.must("problems", sent);
  const { results } = (await sender.get("proposals")).body;
  expect(results.map(({ input, abridged }) => [input, abridged])).toEqual([
    [small, undefined],
    [{ id: large.id, title: large.title }, true],
  ]);
  expect((await sender.get(`proposals/${results[1].id}`)).body.input).toEqual(large);
  // What the queue does not show whole cannot be approved from it.
  const queue = (await desk.get("/desk")).text;
  expect(results.map(({ id }) => queue.includes(`/desk/proposals/${id}/approve`))).toEqual([true, false]);
});

test.each([0, 30_000])("a long list of wrong values is refused at the first, after %i sound ones", async (sound) => {
  const list = [...times(sound, () => "a"), ...times(100_000, () => 0)];
  expectRefusal(await nobody.post("duplicates", { title: "Cold", signatures: list }), 413, "too_large");
  const duplicates = await editor.post("duplicates", { title: "Cold", signatures: list });
  expect(duplicates.body.errors[0].pointer).toBe(`/signatures/${sound}`);
  const record = await editor.post("problems", problem({ data: { source_ids: list } }));
  expect(record.body.errors[0].pointer).toBe(`/data/source_ids/${sound}`);
});

test("a proposal has a limit of entries, which an editor's record has not", async () => {
  for (const large of [
    { data: { pack: { known_limitations: times(LIMITS.entries, () => "a") } } },
    { body: "a\n".repeat(LIMITS.entries) },
  ]) {
    const record = problem(large);
    expectRefusal(await stranger.post("problems", record), 413, "too_large");
    await editor.must("problems", record);
    await stranger.revise(record.id, 1, { title: "A better title" });
  }
});

test("a solution takes a large source as a citation, and the problem keeps all of it", async () => {
  const citation = { source_id: "s", title: "The manual", url: "https://example.com/manual" };
  const source = { ...citation, text: "Long. ".repeat(5000) };
  const { id, record } = await newCase(0, {
    sources: [source],
    children: [solution({ id: "citing", data: { source_ids: ["s"] } })],
  });
  expect((await solutionAt("citing")).sources).toEqual([citation]);
  const served = await problemAt(id);
  expect([served.sources, served.children[0].sources]).toEqual([[source], undefined]);
  expect(await server.import(record)).toMatchObject({ unchanged: 2 });
});

test("a problem takes no solution past its limit, by any way, and can still be revised", async () => {
  const [{ id, fix, record }, other] = [await newCase(LIMITS.solutionsPerProblem), await newCase()];
  for (const [path, body] of [
    [`problems/${id}/solutions`, solution()],
    ["share", { problem_id: id, fix: "Wait." }],
    [`records/${other.id}/merge`, { into: id }],
  ] as [string, object][])
    expectRefusal(await editor.post(path, body), 413, "too_large");
  expect((await server.import(solution({ problem_id: id }))).rejected).toMatchObject([{ code: "too_large" }]);
  expect((await server.import({ ...record, title: "Clearer" })).revised).toBe(1);
  await editor.must(`records/${fix}/withdraw`, { reason: "Of no use." });
  await editor.must(`problems/${id}/solutions`, solution());
});

test("a long history is paged, with the newest revisions first", async () => {
  const { id } = await newCase(0, { revision: 3 });
  await server.import(times(104, (at) => ({ id, kind: "problem", revision: at + 4, title: `Try ${at}` })));
  const first = await problemAt(id);
  const second = await server.json(first.pagination.history.next);
  expect([...second.history, ...first.history].map(({ revision }) => revision)).toEqual(times(105, (at) => at + 3));
  expect([first.history.length, second.pagination.history]).toMatchObject([100, { total: 105, next: null }]);
});

test("each message of an MCP batch counts as a request, and a batch has limits", async () => {
  const limited = (await startScene({ CASEBOOK_RATE_LIMIT: "12" })).server;
  const batch = (count) => times(count, (id) => ({ jsonrpc: "2.0", id, method: "ping" }));
  const send = (to, body) => to.post("/mcp", body, { headers: { accept: "application/json, text/event-stream" } });
  expect((await send(limited, batch(10))).status).toBe(200);
  expectRefusal(await send(limited, batch(3)), 429, "rate_limited");
  expectRefusal(await send(server, batch(LIMITS.mcpBatch + 1)), 413, "too_large");
  expectRefusal(
    await send(server, { ...batch(1)[0], params: { list: times(LIMITS.entries, () => 0) } }),
    413,
    "too_large",
  );
});

test("an import stops reading after too many refusals, and says so", async () => {
  const { created, rejected } = await server.import([problem(), ...times(LIMITS.entries + 50, () => 0)]);
  expect([created, rejected.length, rejected.at(-1).code]).toEqual([1, LIMITS.entries + 1, "too_large"]);
});

test("the lookup form refuses a flood of fields", async () => {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  expect((await server.post("/lookup", `text=cold${"&a".repeat(LIMITS.formFields)}`, { headers })).status).toBe(413);
});
