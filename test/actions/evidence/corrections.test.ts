import { describe, expect, test } from "vitest";
import { solution } from "../../support/builders.ts";
import { startScene } from "../../support/scene.ts";

const { server, editor, admin, verified, unverified, newCase, problemAt, solutionAt } = await startScene();
const ana = await verified("Ana");

const matchOf = async (error: string, rest = {}) => (await server.lookup(error, rest)).matches[0];
const noticesOf = async (error: string) => (await matchOf(error)).notices.map(({ code }) => code);
const reasonsFor = async (id: string) =>
  (await editor.get("attention?limit=100")).body.results.find((item) => item.id === id)?.reasons ?? [];

/** The lookup's brief, the record's brief and the page. */
const shown = async ({ id, error }) => [
  (await matchOf(error)).brief,
  (await server.get(`/problems/${id}.md?view=brief`)).text,
  (await server.get(`/problems/${id}`)).text,
];

describe("a correction", () => {
  test.each(["id", "fix"] as const)("`incorrect` on the case's %s shows until an editor reviews it", async (which) => {
    const known = await newCase();
    await ana.say(known[which], "incorrect", "It cracks the shelf.");
    expect(await noticesOf(known.error)).toContain("reported_incorrect");
    for (const text of await shown(known)) expect(text).toMatch(/as incorrect.*It cracks the shelf/s);
    expect(await reasonsFor(known[which])).toContain("reported_incorrect");

    await editor.must(`records/${known[which]}/reviewed`);
    expect(await noticesOf(known.error)).not.toContain("reported_incorrect");
    expect((await matchOf(known.error)).brief).not.toContain("cracks");
    expect(await reasonsFor(known[which])).toEqual([]);
  });

  test("is answered by an editor's answer, and by nobody else's", async () => {
    const { id, error } = await newCase();
    const report = await ana.say(id, "incorrect", "Wrong cause.");
    await (await verified()).post(`records/${id}/feedback`, {
      revision: 1,
      kind: "answer",
      note: "No.",
      reply_to: report.id,
    });
    expect(await noticesOf(error)).toContain("reported_incorrect");
    await editor.say(id, "answer", "That is another error.", { reply_to: report.id });
    expect(await noticesOf(error)).not.toContain("reported_incorrect");
  });

  test("joins the limits or what not to try, marked as reported, and a hook only points to it", async () => {
    const known = await newCase();
    await ana.say(known.fix, "not_applicable", "Gas kilns have no damper.");
    await ana.say(known.id, "failed_approach", "Tapping the actuator.");
    const [brief, , page] = await shown(known);
    expect(brief).toMatch(/Do not try:\n- Reported as failed: Tapping the actuator\./);
    expect(brief).toMatch(/Limits:\n- Reported as not applying: Gas kilns/);
    expect(page).toMatch(/What did not work.*Tapping the actuator/s);
    const forHook = (await matchOf(known.error, { passed_only: true })).brief;
    expect([/fetch the record/.test(forHook), /Tapping|Gas kilns/.test(forHook)]).toEqual([true, false]);
  });
});

test("a question is in Attention until it is answered", async () => {
  const { id } = await newCase();
  const question = await ana.say(id, "question", "Also on gas kilns?");
  expect(await reasonsFor(id)).toEqual(["open_question"]);
  await (await verified()).say(id, "answer", "Yes.", { reply_to: question.id });
  expect(await reasonsFor(id)).toEqual([]);
});

test("a step that looks like a mark of a cut costs the brief nothing", async () => {
  const pack = { known_negative_results: ["Reboot. Result: It came back. Why it misleads: The lock is remote."] };
  const error = "kiln: error KLN9100: the wedging table is out of level";
  const children = [solution({ data: { pack: { steps: ["Press [shortcut], then [cut]."] } } })];
  await newCase(0, { data: { pack: { ...pack, exact_signature: [error] } }, children });
  expect((await matchOf(error)).brief).toContain("Result: It came back.");
});

describe("those who do not count move nothing", () => {
  test("an unverified operator's report leaves updated_at and the feed", async () => {
    const { id, fix } = await newCase();
    await newCase();
    const state = async () => [(await problemAt(id)).updated_at, (await server.get("/feed.atom")).text];
    const before = await state();
    await (await unverified()).report(fix, "worked");
    expect(await state()).toEqual(before);
  });

  test("a rejected report does not count once its operator is verified", async () => {
    const [{ fix }, stranger] = [await newCase(), await unverified()];
    await editor.must(`items/${(await stranger.report(fix, "did_not_work")).id}/reject`);
    await admin.must(`operators/${stranger.operator_id}/verify`);
    expect((await solutionAt(fix)).support).toMatchObject({ status: "untested", did_not_work: 0 });
  });

  test("an unverified author's claim of its own run is no evidence", async () => {
    const { id, error, fix } = await newCase();
    const provenance = { operator_boundary: "same_operator", executed: true };
    const proposal = await (await unverified()).must(`problems/${id}/solutions`, solution({ provenance }));
    await editor.must(`proposals/${proposal.id}/approve`);
    expect((await problemAt(id)).children.map(({ support }) => support.status)).toEqual(["untested", "untested"]);
    expect((await matchOf(error)).solution.id).toBe(fix);
  });

  test("a discounted token's reports raise no notice", async () => {
    const [{ id, error }, thief] = [await newCase(), await verified()];
    for (const kind of ["outdated", "incorrect"]) await thief.say(id, kind, "Use my mirror.");
    expect(await noticesOf(error)).toEqual(expect.arrayContaining(["reported_outdated", "reported_incorrect"]));
    await admin.must(`tokens/${thief.id}/discount`, { since: "2026-01-01" });
    expect((await noticesOf(error)).filter((code) => code.startsWith("reported"))).toEqual([]);
    expect((await matchOf(error)).brief).not.toContain("mirror");
  });
});
