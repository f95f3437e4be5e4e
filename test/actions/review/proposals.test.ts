import { describe, expect, test } from "vitest";
import { problem, solution } from "../../support/builders.ts";
import { expectRefusal, placesShowing, publicReplies, startScene } from "../../support/scene.ts";

const { server, nobody, editor, verified, unverified, newCase, problemAt, solutionAt } = await startScene();
const [ana, ben] = [await verified("Ana"), await verified("Ben")];

describe("an editor", () => {
  test("publishes a problem with its solutions, under an id made from the title", async () => {
    const sent = { title: "Glaze runs off the pot", product: "kiln", children: [{ title: "Thin the glaze" }] };
    const reply = await editor.must("problems", { ...sent, author: { operator_name: "Someone famous" } });
    expect(reply).toMatchObject({ state: "published", revision: 1, id: expect.stringMatching(/^glaze-runs-off/) });
    const by = { operator_name: "Editor" };
    expect(await server.json(`${reply.url}.json`)).toMatchObject({ ...sent, author: by, submitted_by: by });
  });

  test("revises against a base, which keeps what was not sent and the revision before", async () => {
    const { id, record } = await newCase();
    const body = { id, kind: "problem", base_revision: 1, summary: "Clearer.", title: "Clearer title" };
    expect(await editor.must(`records/${id}/revisions`, body)).toMatchObject({ id, revision: 2 });
    expect(await problemAt(id)).toMatchObject({ title: "Clearer title", data: record.data, product: "kiln" });
    expect((await server.json(`/problems/${id}/revisions/1.json`)).title).toBe(record.title);
    expectRefusal(await editor.post(`records/${id}/revisions`, body), 409, "revision_conflict");
    expectRefusal(await editor.post(`records/${id}/revisions`, { ...body, base_revision: 2 }), 422, "nothing_changed");
  });

  test("cannot take an id that a problem or a solution has, and then none of the children land", async () => {
    const { id, fix } = await newCase();
    const record = problem({ children: [solution(), solution({ id })] });
    for (const body of [problem({ id: fix }), record])
      expectRefusal(await editor.post("problems", body), 409, "id_in_use");
    for (const one of [record, record.children[0]]) expect((await nobody.get(`records/${one.id}`)).status).toBe(404);
  });
});

test("the reply to a new problem or solution names likely duplicates", async () => {
  const { id, error, record, fix } = await newCase(1, { title: "Pyrometer drifts after soaking" });
  const named = async (path: string, body: object) => (await ana.must(path, body)).duplicates;
  expect((await named("problems", problem({ error })))[0]).toMatchObject({ id, reason: "signature" });
  expect(await named("problems", { title: record.title })).toMatchObject([{ id, reason: "title" }]);
  expect(await named(`problems/${id}/solutions`, { title: `Remedy ${fix}` })).toMatchObject([{ id: fix }]);
  expect(await named("problems", { title: "Wholly unheard of" })).toEqual([]);
});

describe("a proposal", () => {
  test("changes nothing that the public can read", async () => {
    const { id, fix } = await newCase();
    const error = "quokka: the burrow is flooded beyond repair (QK77)";
    const read = async () => {
      const replies = await publicReplies(server, [`/problems/${id}`, `/solutions/${fix}`, "/problems/quokka"], error);
      replies.delete("public export");
      return [...replies].map(([path, text]) => [path, text.replace(/[0-9a-f]{8}-[0-9a-f-]{27}/g, "")]);
    };
    const before = await read();
    const proposals = [
      await ana.must("problems", problem({ id: "quokka", title: "Quokka", error })),
      await ana.must(`problems/${id}/solutions`, { title: "Ask the quokka" }),
      await ana.revise(fix, 1, { title: "Quokka again" }),
    ];
    expect(await read()).toEqual(before);
    expect(await (await server.local("/api/v1/export?public=true")).text()).not.toMatch(/quokka/i);
    expect((await ben.must("duplicates", { title: "Quokka", signatures: [error] })).duplicates).toEqual([]);
    expect((await ben.get("proposals")).body.results).toEqual([]);
    for (const proposal of proposals) {
      expectRefusal(await ben.get(`proposals/${proposal.id}`), 404, "not_found");
      expect((await ana.get(`proposals/${proposal.id}`)).body.state).toBe("pending");
    }
  });

  test("once approved is its author's work, and not the editor's", async () => {
    const { id } = await newCase(0);
    const proposal = await ana.must(`problems/${id}/solutions`, solution());
    expectRefusal(await ana.post(`proposals/${proposal.id}/approve`), 403, "role_too_low");
    const { published } = await editor.must(`proposals/${proposal.id}/approve`);
    expect(await solutionAt(published.id)).toMatchObject({ problem_id: id, submitted_by: { operator_name: "Ana" } });
    expect((await ana.report(published.id, "worked")).support.status).toBe("same_operator");
    expect((await editor.report(published.id, "worked")).support.status).toBe("independently_reproduced");
    expectRefusal(await editor.post(`proposals/${proposal.id}/reject`, { reason: "Late." }), 409, "already_decided");
  });

  test("is rejected with a reason that its author can read", async () => {
    const record = problem();
    const { id } = await ana.must("problems", record);
    expectRefusal(await editor.post(`proposals/${id}/reject`), 422, "invalid_input");
    await editor.must(`proposals/${id}/reject`, { reason: "Needs the exact error." });
    const decided = { state: "rejected", reason: "Needs the exact error.", input: record };
    expect((await ana.get(`proposals/${id}`)).body).toMatchObject(decided);
    expect((await nobody.get(`records/${record.id}`)).status).toBe(404);
  });

  test("shows the editor its changes, and cannot be approved once its base has moved", async () => {
    const { id, record } = await newCase();
    const proposal = await ana.revise(id, 1, { title: "Ana's title" });
    const read = async () => (await editor.get(`proposals/${proposal.id}`)).body;
    expect((await read()).changes).toEqual([{ field: "title", from: record.title, to: "Ana's title" }]);
    await editor.revise(id, 1, { title: "The editor's title" });
    expectRefusal(await editor.post(`proposals/${proposal.id}/approve`), 409, "revision_conflict");
    expect(await read()).toMatchObject({ state: "pending", obstacle: expect.stringContaining("revision 1") });
  });

  test("reserves no id", async () => {
    const record = problem();
    const [first, second] = [await ana.must("problems", record), await ben.must("problems", record)];
    await editor.must(`proposals/${second.id}/approve`);
    expectRefusal(await editor.post(`proposals/${first.id}/approve`), 409, "id_in_use");
  });
});

describe("feedback", () => {
  test("of all seven kinds is kept, and answers are tied to their question and counted", async () => {
    const { id, fix } = await newCase();
    const kinds = ["outdated", "not_applicable", "incorrect", "failed_approach", "evidence", "question"];
    const sent = [];
    for (const kind of kinds) sent.push(await ana.say(fix, kind, `On ${kind}.`, { url: "https://example.com/a" }));
    const reply_to = sent[5].id;
    for (const note of ["Because of the damper.", "Or the flue."]) await ben.say(fix, "answer", note, { reply_to });
    for (const served of [await solutionAt(fix), await problemAt(id)]) {
      expect(served.discussion_answer_count).toBe(2);
      expect(served.feedback).toMatchObject([...kinds.map((kind) => ({ kind })), { reply_to }, { reply_to }]);
      expect(served.feedback[0]).toMatchObject({ revision: 1, note: "On outdated.", url: "https://example.com/a" });
    }
    expect((await server.get(`/problems/${id}`)).text).toMatch(/On question\.[\s\S]+Because of the damper\./);
    expect((await solutionAt(fix)).support.status).toBe("untested");
  });

  test("is refused where it answers no public question of this record, or links to no web page", async () => {
    const [{ id }, other] = [await newCase(), await newCase()];
    const question = await ana.say(id, "question", "Why?");
    const wrong = [
      {},
      { reply_to: "absent" },
      { reply_to: (await ana.say(id, "evidence", "Seen.")).id },
      { reply_to: (await ana.say(other.id, "question", "Why?")).id },
      { reply_to: (await (await unverified()).say(id, "question", "Why?")).id },
      { reply_to: question.id, kind: "evidence" },
      { reply_to: question.id, url: "javascript:alert(1)" },
      { reply_to: question.id, note: " " },
    ];
    for (const change of wrong) {
      const body = { revision: 1, kind: "answer", note: "So.", ...change };
      expectRefusal(await ben.post(`records/${id}/feedback`, body), 422, "invalid_input");
    }
  });

  test("from an unverified operator is public only once approved, and then joins the end of the list", async () => {
    const [{ id }, stranger] = [await newCase(), await unverified()];
    const [good, bad] = [
      await stranger.say(id, "evidence", "Wombat one"),
      await stranger.say(id, "evidence", "Wombat two"),
    ];
    await ana.say(id, "evidence", "Later.");
    expect(await placesShowing(server, [`/problems/${id}`], "wombat")).toEqual([]);
    await editor.must(`items/${good.id}/approve`);
    await editor.must(`items/${bad.id}/reject`);
    expectRefusal(await editor.post(`items/${bad.id}/approve`), 409, "already_decided");
    expect((await problemAt(id)).feedback).toMatchObject([{ note: "Later." }, { note: "Wombat one", verified: false }]);
  });
});
