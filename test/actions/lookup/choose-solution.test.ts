import { afterEach, describe, expect, test } from "vitest";
import { solution } from "../../support/builders.ts";
import { LINUX, startScene } from "../../support/scene.ts";

const { server, editor, verified, unverified, newCase, problemAt, solutionAt } = await startScene();
const [ana, ben, cyd] = [await verified(), await verified(), await verified()];
const on = (version: string) => ({ environment: { ...LINUX, version } });
const matchOf = async (error: string, rest = {}) => (await server.lookup(error, rest)).matches[0];
const leadOf = async (error: string, rest = {}) => (await matchOf(error, rest)).solution?.id;

describe("the best supported solution", () => {
  test("leads in lookup, the brief and the page, whichever page of children it is on", async () => {
    const { id, error, fixes } = await newCase(3);
    expect(await leadOf(error)).toBe(fixes[0]);
    await ana.report(fixes[1], "worked");
    for (const caller of [ana, ben]) await caller.report(fixes[2], "worked");

    const match = await matchOf(error);
    expect(match.solution).toEqual({ id: fixes[2], revision: 1, support: "independently_reproduced" });
    const texts = [match.brief];
    for (const end of [".md?view=brief", "?limit=1"]) texts.push((await server.get(`/problems/${id}${end}`)).text);
    for (const text of texts) {
      expect(/Apply (solution-\d+)/.exec(text)?.[1]).toBe(fixes[2]);
      expect(text).toContain("Worked for 2 independent operators");
    }
    expect((await problemAt(id)).children.map((child) => child.id)).toEqual(fixes);
  });

  test("is not changed by an eager author or a crowd of strangers", async () => {
    const { id, error, fix } = await newCase();
    await ana.report(fix, "worked", on("1.0"));
    const own = await editor.must(`problems/${id}/solutions`, solution());
    for (let index = 0; index < 5; index++) {
      await editor.report(own.id, "worked", on(`2.${index}`));
      const stranger = await unverified();
      await stranger.report(own.id, "worked", on("2.1"));
      await stranger.report(fix, "did_not_work", on("2.1"));
    }
    expect([await leadOf(error), await leadOf(error, { version: "2.1" })]).toEqual([fix, fix]);
    expect((await solutionAt(own.id)).support).toMatchObject({ status: "same_operator", worked: 1 });
  });

  test("is the one that worked on the caller's version, however that is written", async () => {
    const { error, fixes } = await newCase(2);
    for (const caller of [ana, ben]) await caller.report(fixes[0], "worked", on("4.2.1"));
    await cyd.report(fixes[1], "worked", on("5.0.0"));
    expect(await leadOf(error, { version: "5.0.0" })).toBe(fixes[0]);
    await ana.report(fixes[1], "worked", on("5.0.0"));
    expect(await leadOf(error)).toBe(fixes[0]);
    for (const version of ["5.0.0", "v5.0", "5.0.0 (Kiln)"]) expect(await leadOf(error, { version })).toBe(fixes[1]);
    expect(await leadOf(error, { version: "6.0" })).toBe(fixes[0]);
    expect(await leadOf(error, { version: "5.0.0", product: "wheel" })).toBe(fixes[0]);
  });

  test("gains nothing from the same version of another product", async () => {
    const { error, fixes } = await newCase(2);
    await ana.report(fixes[0], "worked", { environment: undefined });
    await ben.report(fixes[1], "worked", { environment: { product: "Python", version: "3.12" } });
    expect(await leadOf(error, { version: "3.12" })).toBe(fixes[0]);
    expect(await leadOf(error, { version: "3.12", product: "python" })).toBe(fixes[1]);
  });

  test("is not lifted out of a refutation by its author, or by one partial result", async () => {
    const { error, record } = await newCase(0);
    const fix = (await editor.must(`problems/${record.id}/solutions`, solution())).id;
    for (let count = 0; count < 6; count++) await (await verified()).report(fix, "did_not_work");
    await editor.report(fix, "worked");
    await ana.report(fix, "partly_worked");
    expect([await leadOf(error), (await solutionAt(fix)).support.status]).toEqual([undefined, "refuted"]);
    await ben.report(fix, "worked");
    expect(await leadOf(error)).toBe(fix);
  });

  test("is not one that failed for several on the caller's version", async () => {
    const { error, fixes } = await newCase(2);
    for (const caller of [ana, ben]) await caller.report(fixes[0], "worked", on("4.2.1"));
    await cyd.report(fixes[0], "did_not_work", on("5.0.0"));
    expect(await leadOf(error, { version: "5.0.0" })).toBe(fixes[0]);
    await (await verified()).report(fixes[0], "did_not_work", on("5.0.0"));
    expect([await leadOf(error), await leadOf(error, { version: "5.0.0" })]).toEqual(fixes);
  });

  test("is never refuted, withdrawn or superseded while another is left", async () => {
    const { error, fixes } = await newCase(4);
    for (const fix of fixes.slice(1, 3)) await ana.report(fix, "worked");
    await ana.report(fixes[0], "did_not_work");
    await editor.must(`records/${fixes[1]}/withdraw`, { reason: "Harmful." });
    await editor.must(`records/${fixes[2]}/supersede`, { by: fixes[3] });
    expect(await leadOf(error)).toBe(fixes[3]);
  });
});

test("a refuted solution is shown as something not to try", async () => {
  const { id, error, fix } = await newCase();
  await ana.report(fix, "did_not_work");
  const match = await matchOf(error);
  expect(match.solution).toBeNull();
  for (const brief of [match.brief, (await server.get(`/problems/${id}.md?view=brief`)).text]) {
    expect(brief).toMatch(new RegExp(`Do not try\\W+Remedy ${fix}`));
    expect(brief).not.toContain(`Apply ${fix}`);
  }
  const page = (await server.get(`/problems/${id}`)).text;
  expect(page.split('id="dead-ends"')[1]?.split("<section")[0]).toContain(`Remedy ${fix}`);
  expect((await solutionAt(fix)).notices[0].code).toBe("refuted");
  expect((await editor.get("attention?limit=100")).text).toContain(`"${fix}"`);
});

describe("freshness", () => {
  const OLD = { data: { editorial_review_date: "2020-01-01" } };
  const statesOf = async (id: string, fix: string) =>
    [await problemAt(id), await solutionAt(fix)].map(({ freshness }) => freshness.state);
  const staleCase = async () => {
    const child = solution(OLD);
    return { id: (await newCase(0, { ...OLD, children: [child] })).id, fix: child.id };
  };
  afterEach(() => server.setDate(new Date()));

  test("is renewed by an independent success and by no other outcome, and ages again", async () => {
    const { id, fix } = await staleCase();
    await server.admin(`solutions/${fix}/outcomes`, { revision: 1, result: "worked", environment: LINUX });
    await (await unverified()).report(fix, "worked");
    await ben.report(fix, "partly_worked");
    expect(await statesOf(id, fix)).toEqual(["stale", "stale"]);
    await ana.report(fix, "worked");
    expect(await statesOf(id, fix)).toEqual(["current", "current"]);
    expect((await problemAt(id)).notices).toEqual([]);
    server.setDate(new Date(Date.now() + 200 * 86_400_000));
    expect(await statesOf(id, fix)).toEqual(["aging", "aging"]);
  });

  test("is not renewed by a success that was taken back", async () => {
    const { id, fix } = await staleCase();
    await ana.report(fix, "worked");
    await ana.report(fix, "did_not_work");
    expect(await statesOf(id, fix)).toEqual(["stale", "stale"]);
    expect((await problemAt(id)).notices.map(({ code }) => code)).toContain("no_independent_reproduction");
  });

  test("is renewed by an editor's review, which makes no revision", async () => {
    const { id } = await staleCase();
    await editor.must(`records/${id}/reviewed`, { note: "Ran it again." });
    expect(await problemAt(id)).toMatchObject({ revision: 1, freshness: { state: "current" } });
    const { history } = await server.json(`/problems/${id}/history.json`);
    expect(history.at(-1)).toMatchObject({
      event: "reviewed",
      summary: "Ran it again.",
      by: { operator_name: "Editor" },
    });
  });
});

describe("a report that a record is outdated", () => {
  const isFlagged = ({ notices }) => notices.some(({ code }) => code === "reported_outdated");

  test.each(["id", "fix"] as const)("on the case's %s raises a notice until an editor reviews it", async (which) => {
    const made = await newCase();
    const flags = async () => [isFlagged(await problemAt(made.id)), isFlagged(await matchOf(made.error))];
    await ana.say(made[which], "outdated", "Gone in 5.0.");
    await ben.report(made.fix, "worked");
    expect(await flags()).toEqual([true, true]);
    expect((await server.get(`/problems/${made.id}`)).text).toContain("reported as outdated");
    await editor.must(`records/${made[which]}/reviewed`);
    expect(await flags()).toEqual([false, false]);
    await ben.say(made[which], "outdated", "Really gone.");
    expect(await flags()).toEqual([true, true]);
  });

  test("from an unverified operator raises none before an editor passes it", async () => {
    const { id } = await newCase();
    const item = await (await unverified()).say(id, "outdated", "Gone in 5.0.");
    expect(isFlagged(await problemAt(id))).toBe(false);
    await editor.must(`items/${item.id}/approve`);
    expect(isFlagged(await problemAt(id))).toBe(true);
  });
});
