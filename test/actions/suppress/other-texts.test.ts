import { describe, expect, test } from "vitest";
import { problem, solution } from "../../support/builders.ts";
import { expectRefusal, LINUX, placesShowing, startScene, tablesHolding } from "../../support/scene.ts";

const scene = await startScene({ CASEBOOK_KEEP_MISSES: "true" });
const { server, editor, admin, verified, unverified, newCase, newMiss, problemAt } = scene;
const [ana, ben] = [await verified(), await verified()];
const reason = "It named a customer.";
const suppress = (id, what) => admin.must(`records/${id}/suppress`, { ...what, reason });
const historyOf = async (id) => (await server.json(`/problems/${id}/history.json`)).history;
const expectRefused = async (sent) => expectRefusal(await sent, 422, "suppressed_text");

describe("a proposal", () => {
  test("that waits is erased and rejected, and is refused when it comes again", async () => {
    const stranger = await unverified();
    const error = "kiln: the shelf is full (KLN9001)";
    const sent = problem({
      title: "Orders from Quokka Tiles fail",
      error,
      children: [solution({ body: "Ring Quokka Tiles first." })],
    });
    const { id } = await stranger.must("problems", sent, "first");
    expect(await admin.must(`proposals/${id}/suppress`, { reason })).toEqual({ id, copies: [], more_copies: 0 });
    expect(await tablesHolding(server, "quokka")).toEqual([]);
    expect((await stranger.get(`proposals/${id}`)).body).toMatchObject({ state: "rejected", input: null, reason });
    await expectRefused(stranger.post("problems", sent));
    // A stranger cannot have an error banned by quoting it.
    await ana.must("problems", problem({ error }));
  });

  test("that was rejected loses the editor's reason, in its receipt too", async () => {
    const { id } = await ana.must("problems", problem());
    await editor.must(`proposals/${id}/reject`, { reason: "Numbat Ltd objects." }, "numbat");
    await admin.must(`proposals/${id}/suppress`, { reason });
    expect(await tablesHolding(server, "numbat ltd")).toEqual([]);
  });

  test("to revise a record bans nothing that the record holds", async () => {
    const title = "The damper sticks in cold weather";
    const { id } = await newCase(1, { title });
    const proposal = await ana.revise(id, 1, { title, warnings: ["Only at Dingo Ceramics."] });
    await admin.must(`proposals/${proposal.id}/suppress`, { reason });
    await expectRefused(
      ben.post(`records/${id}/revisions`, {
        base_revision: 1,
        summary: "Again.",
        warnings: ["Only at Dingo Ceramics."],
      }),
    );
    await editor.revise(id, 1, { title, warnings: ["Only in winter."] });
  });

  test("of a share loses its signatures, in its receipt too", async () => {
    const share = { output: "error: the wallaby vault refused the glaze", fix: "Open the vault by hand." };
    const { proposal_id } = await (await unverified()).must("share", share, "share");
    await admin.must(`proposals/${proposal_id}/suppress`, { reason });
    expect(await tablesHolding(server, "wallaby")).toEqual([]);
  });
});

test("a wording is erased from lookup and from its share's receipt, and cannot be shared again", async () => {
  const { id } = await newCase();
  const share = { problem_id: id, output: "error: the bandicoot ledger has drifted past its range" };
  await ana.must("share", share, "wording");
  await suppress(id, { item: (await problemAt(id)).wordings[0].id });
  expect(await tablesHolding(server, "bandicoot")).toEqual([]);
  expect((await server.lookup(share.output)).verdict).toBe("none");
  await expectRefused(ben.post("share", { output: share.output, fix: "Wait." }));
  // The lookup above found nothing, and is not kept as a miss either.
  expect((await editor.get("misses")).text).not.toContain("bandicoot");
});

test("a suppressed revision that was shared leaves no signature in the share's receipt", async () => {
  const shared = await ana.must(
    "share",
    { output: "error: the echidna ledger is torn across", fix: "Mend it." },
    "made",
  );
  const { id } = shared.problem;
  await editor.revise(id, 1, { title: "A torn ledger", data: null });
  await suppress(id, { revision: 1 });
  expect(await tablesHolding(server, "echidna")).not.toContain("receipts");
});

test.each([
  ["withdraw", "ibex", (text) => ({ reason: text })],
  ["reviewed", "okapi", (text) => ({ note: text })],
  ["revisions", "lemur", (text) => ({ base_revision: 1, title: "Clearer", summary: text })],
  ["merge", "marmot", (text, other) => ({ into: other, note: text })],
  ["relations", "tamarin", (text, other) => ({ type: "confused_with", id: other, check: text })],
])("the text of an event is erased: %s", async (verb, marker, bodyOf) => {
  const [{ id }, other] = [await newCase(0), await newCase(0)];
  const text = `Asked for by ${marker} and sons.`;
  await editor.must(`records/${id}/${verb}`, bodyOf(text, other.id), verb);
  const addresses = [id, other.id].map((one) => `/problems/${one}`);
  expect(await placesShowing(server, addresses, marker)).not.toEqual([]);
  const { number } = (await historyOf(id)).at(-1);

  expectRefusal(await admin.post(`records/${other.id}/suppress`, { event: number, reason }), 404, "not_found");
  expect((await suppress(id, { event: number })).copies).toEqual([]);
  expect(await placesShowing(server, addresses, marker)).toEqual([]);
  expect(await tablesHolding(server, marker)).toEqual([]);
  expect((await historyOf(id)).at(-1)).toMatchObject({
    event: "suppressed",
    other: `event ${number}`,
    summary: reason,
  });
  await expectRefused(editor.post(`records/${other.id}/reviewed`, { note: text }));
});

test("a miss is erased, by itself or with a text that it repeats", async () => {
  await admin.must(`misses/${await newMiss("error: the caracal vault is shut")}/suppress`);
  await newMiss("error: Serval Pottery owes us money");
  const { id } = await newCase();
  await suppress(id, { item: (await ana.say(id, "evidence", "Serval Pottery owes us")).id });
  expect([await tablesHolding(server, "caracal"), await tablesHolding(server, "serval")]).toEqual([[], []]);
});

test("copies are listed, wherever they are and however they are spelt", async () => {
  const [{ id }, other] = [await newCase(), await newCase()];
  const note = "The contract with Zorilla Ceramics ends in March, so they moved the kiln.";
  const quote = "I read: the CONTRACT with Zorilla\nCeramics ends in March!";
  const item = await ana.say(id, "evidence", note);
  const copies = [
    ["proposal", (await ben.must("problems", problem({ warnings: [quote] }))).id],
    ["feedback", (await (await unverified()).say(other.id, "question", quote)).id],
    ["outcome", (await ben.report(other.fix, "worked", { note: quote })).id],
  ];
  await editor.must(`records/${other.id}/reviewed`, { note: quote });
  copies.push(["event", String((await historyOf(other.id)).at(-1).number)]);
  await ben.say(id, "evidence", "The contract with the supplier ends in March.");
  const reply = await suppress(id, { item: item.id });
  expect(reply.copies.map(({ type, id }) => [type, id])).toEqual(copies);
});

test("erased text is refused in every field", async () => {
  const [{ id, fix }, other] = [await newCase(), await newCase()];
  const text = "Gerenuk Tiles, account 7";
  await suppress(id, { item: (await ana.say(id, "evidence", text)).id });
  const { id: proposal } = await ana.must("problems", problem());
  for (const [path, body] of [
    ...["product", "version", "os"].map((key) => [
      `solutions/${fix}/outcomes`,
      { revision: 1, result: "worked", environment: { [key]: text } },
    ]),
    [`records/${id}/revisions`, { base_revision: 1, title: "Clearer", summary: text }],
    [`records/${id}/relations`, { type: "related", id: other.id, check: text }],
    [`records/${id}/withdraw`, { reason: text }],
    [`proposals/${proposal}/reject`, { reason: text }],
    ["problems", problem({ relations: [{ type: "related", id, check: text }] })],
    ["share", { symptom: "It is cold.", fix: "Wait.", cause: text }],
    ["tokens", { operator: text, role: "contributor" }],
    ["join", { name: text }],
  ] as [string, object][])
    await expectRefused(admin.post(path, body));
  const { rejected } = await server.import(problem({ status: "withdrawn", status_reason: text }));
  expect(rejected).toMatchObject([{ code: "suppressed_text" }]);
  await expect(server.import(problem(), { summary: text })).rejects.toMatchObject({ code: "suppressed_text" });
  expect(await tablesHolding(server, "gerenuk")).toEqual([]);
});

test("of an erased environment, only what no one else would send is refused", async () => {
  const { fix } = await newCase();
  const environment = { ...LINUX, version: "4.2.1 for Dikdik Ltd", os: "Ubuntu 24.04 LTS" };
  await suppress(fix, { item: (await ana.report(fix, "worked", { environment })).id });
  await expectRefused(ana.post(`solutions/${fix}/outcomes`, { revision: 1, result: "worked", environment }));
  await ben.report(fix, "worked", { environment: { ...environment, version: "4.2.1" } });
});

test("a revision with more lines than a statement takes parameters can be suppressed", async () => {
  const lines = Array.from({ length: 66_000 }, (_, at) => `kudu r ${10_000 + at}`);
  const { id } = await newCase(0, { body: lines.join("\n") });
  await editor.revise(id, 1, { body: "Shorter." });
  await suppress(id, { revision: 1 });
  await expectRefused(ana.post(`records/${id}/feedback`, { revision: 2, kind: "evidence", note: lines.at(-1) }));
});
