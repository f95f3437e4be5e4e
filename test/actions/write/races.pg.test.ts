import { expect, test } from "vitest";
import { problem, uniqueId } from "../../support/builders.ts";
import type { Reply } from "../../support/http-client.ts";
import { callerOn, expectRefusal, LINUX, startScene } from "../../support/scene.ts";
import { startServer } from "../../support/server.ts";
import { failedRun } from "../../support/tool-output.ts";

const { server, editor, admin, verified, newCase } = await startScene();
const nodes = [server, await startServer({}, server.store)];
const OUTCOME = { revision: 1, result: "worked", environment: LINUX };
const ROUNDS = 12;

const on = (index: number, caller: { token?: string }) => callerOn(nodes[index % 2], caller);
const together = (count: number, send: (index: number) => Promise<Reply>) =>
  Promise.all(Array.from({ length: count }, (_, index) => send(index)));
const verdicts = (replies: Reply[]) => replies.map(({ status, body }) => body.code ?? String(status)).sort();

/** This route is never cached, so it shows the other node's writes at once. */
const stored = (id: string) => server.json(`/api/v1/records/${id}?limit=100`);

test("twenty writes with one key on two nodes write once, and all hear the same answer", async () => {
  const [{ fix }, caller] = [await newCase(), await verified()];
  const replies = await together(20, (index) => on(index, caller).post(`solutions/${fix}/outcomes`, OUTCOME, "once"));
  expect(new Set(replies.map(({ status, text }) => `${status} ${text}`))).toEqual(new Set([`201 ${replies[0].text}`]));
  expect(replies.filter(({ headers }) => !headers.has("idempotent-replayed"))).toHaveLength(1);
  expect((await stored(fix)).outcomes).toMatchObject([{ id: replies[0].body.id }]);
});

test("of twenty different bodies with one key, one is written and the others conflict", async () => {
  const [{ fix }, caller] = [await newCase(), await verified()];
  const replies = await together(20, (index) =>
    on(index, caller).post(`solutions/${fix}/outcomes`, { ...OUTCOME, note: `Try ${index}` }, "once"),
  );
  expect(verdicts(replies)).toEqual(["201", ...Array(19).fill("idempotency_conflict")]);
  expect((await stored(fix)).outcomes).toHaveLength(1);
});

test("twenty refusals with one key leave one receipt", async () => {
  const [{ id }, caller] = [await newCase(), await verified()];
  const replies = await together(20, (index) =>
    on(index, caller).post(`records/${id}/withdraw`, { reason: "No." }, "k"),
  );
  expect(verdicts(replies)).toEqual(Array(20).fill("role_too_low"));
  expect((await caller.get("operations/k")).body).toMatchObject({ decision: "refused", effect: [] });
  expect((await stored(id)).status).toBe("open");
});

test("of twenty revisions on one base, one is published", async () => {
  const { id } = await newCase();
  const replies = await together(20, (index) =>
    on(index, editor).post(`records/${id}/revisions`, { base_revision: 1, summary: "Mine.", title: `Title ${index}` }),
  );
  expect(verdicts(replies)).toEqual(["201", ...Array(19).fill("revision_conflict")]);
  const winner = replies.findIndex(({ status }) => status === 201);
  expect(await stored(id)).toMatchObject({ revision: 2, title: `Title ${winner}`, history: [{}, {}] });
});

test("an approval either lands before a withdrawal or is refused", async () => {
  const caller = await verified();
  for (let round = 0; round < ROUNDS; round++) {
    const { id } = await newCase();
    const proposal = await caller.revise(id, 1, { title: "Proposed" });
    const sends = [
      () => on(0, editor).post(`proposals/${proposal.id}/approve`),
      () => on(1, admin).post(`records/${id}/withdraw`, { reason: "Wrong." }),
    ];
    const replies = await together(2, (index) => sends[(index + round) % 2]());
    const [approval, withdrawal] = round % 2 ? replies.reverse() : replies;
    const landed = approval.status === 200;
    if (!landed) expectRefusal(approval, 409, "record_withdrawn");
    expect(withdrawal.status).toBe(200);
    expect(await stored(id)).toMatchObject({ status: "withdrawn", revision: landed ? 2 : 1 });
    const { history } = await server.json(`/problems/${id}/history.json`);
    expect(history.map(({ event }) => event)).toEqual(["created", ...(landed ? ["revised"] : []), "withdrawn"]);
    expect((await caller.get(`proposals/${proposal.id}`)).body.state).toBe(landed ? "approved" : "pending");
  }
});

test("a proposal is decided once", async () => {
  const record = problem();
  const { id } = await (await verified()).must("problems", record);
  const replies = await together(10, (index) =>
    on(index, editor).post(`proposals/${id}/${index % 3 ? "approve" : "reject"}`, { reason: "Read." }),
  );
  expect(verdicts(replies)).toEqual(["200", ...Array(9).fill("already_decided")]);
  const { state } = replies.find(({ status }) => status === 200)?.body ?? {};
  expect((await editor.get(`records/${record.id}`)).status).toBe(state === "approved" ? 200 : 404);
});

test("two merges cannot close a circle", async () => {
  for (let round = 0; round < ROUNDS / 2; round++) {
    const ids = [(await newCase()).id, (await newCase()).id];
    const replies = await together(2, (index) =>
      on(index, editor).post(`records/${ids[index]}/merge`, { into: ids[1 - index] }),
    );
    expect(verdicts(replies)).toEqual(["200", "merge_cycle"]);
  }
});

test("one id goes to one of many writers", async () => {
  const id = uniqueId("wanted");
  const replies = await together(10, (index) => on(index, editor).post("problems", { id, title: `Title ${index}` }));
  expect(verdicts(replies)).toEqual(["201", ...Array(9).fill("id_in_use")]);
});

test("outcomes that arrive together count each operator once", async () => {
  const { fix } = await newCase();
  const callers = await Promise.all(Array.from({ length: 5 }, () => verified()));
  await together(40, (index) => on(index, callers[index % 5]).post(`solutions/${fix}/outcomes`, OUTCOME));
  expect(await stored(fix)).toMatchObject({
    support: { worked: 5, independent: 5 },
    groups: [{ worked: 5 }],
    pagination: { outcomes: { total: 40 } },
  });
});

test("a token that is revoked on one node is refused on the other at once", async () => {
  const caller = await verified();
  expect((await on(1, caller).get("whoami")).status).toBe(200);
  await admin.must(`tokens/${caller.id}/revoke`);
  expectRefusal(await on(1, caller).get("whoami"), 401, "token_revoked");
});

test("suppressed text leaves the other node's cache", async () => {
  const { id } = await newCase();
  const item = await editor.say(id, "evidence", "Told by Marguerite Okonkwo.");
  const page = async () => (await nodes[1].get(`/problems/${id}`)).text;
  await expect.poll(page, { timeout: 30_000 }).toContain("Okonkwo");
  await admin.must(`records/${id}/suppress`, { item: item.id, reason: "A name." });
  await expect.poll(page, { timeout: 30_000 }).not.toContain("Okonkwo");
});

test("shares of one new error on two nodes make one problem, and one solution for each fix", async () => {
  const caller = await verified();
  for (let round = 0; round < 4; round++) {
    const output = failedRun().output();
    const replies = await together(6, (index) => on(index, caller).post("share", { output, fix: `Way ${index % 3}.` }));
    const [id, ...others] = new Set(replies.map(({ body }) => body.problem.id));
    expect([others, (await stored(id)).children.length]).toEqual([[], 3]);
  }
});
