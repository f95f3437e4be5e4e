import { describe, expect, test } from "vitest";
import { problem } from "../../../support/builders.ts";
import { casebook } from "../../../support/command.ts";
import { formIn, signedInAs, visitor } from "../../../support/desk-visitor.ts";
import { expectRefusal, startScene } from "../../../support/scene.ts";

const { server, editor, admin, verified, unverified, newCase } = await startScene();
const root = await signedInAs(server, "Root", "admin");
const whoami = async (token) => (await server.get("/api/v1/whoami", { token })).body;

async function makeToken(person, fields) {
  const reply = await person.submit(await person.get("/desk/account"), "/desk/account", {
    role: "contributor",
    ...fields,
  });
  return { ...reply, token: /cbk_[\w-]+/.exec(reply.text)?.[0] };
}

describe("a person's own tokens", () => {
  test("one is shown once with its commands, belongs to the same operator, and can be revoked", async () => {
    const own = await server.issue("Ola", "editor");
    const ola = visitor(server);
    await ola.signIn(own.token);
    const { token, text } = await makeToken(ola, { agent: "laptop" });
    expect(text).toContain(`casebook login ${server.url} &amp;&amp; casebook connect`);
    const agent = await whoami(token);
    expect(agent).toMatchObject({ operator_id: own.operator_id, role: "contributor", agent_name: "laptop" });

    const page = await ola.get("/desk/account");
    expect(page.text).not.toContain("cbk_");
    expect((await ola.submit(page, `${agent.token_id}/revoke`)).status).toBe(303);
    expect((await whoami(token)).code).toBe("token_revoked");
  });

  test.each([
    ["admin", "editor"],
    ["reader", "contributor"],
  ])("a signed-in %s cannot make one for a %s", async (own, role) => {
    const reply = await makeToken(await signedInAs(server, "Pat", own), { agent: "eager", role });
    expect([reply.status, reply.token, formIn(reply, "/desk/account").fields.agent]).toEqual([403, undefined, "eager"]);
  });

  test("one does not outlast the token that signed its maker in", async () => {
    const own = await server.issue("Quin", "contributor", { expires_at: "2099-01-01" });
    const quin = visitor(server);
    await quin.signIn(own.token);
    const made = await admin.must("find-token", { token: (await makeToken(quin, { agent: "ci" })).token });
    expect(made.expires_at).toBe(own.expires_at);
  });

  test("nobody revokes another operator's, or their own operator's of a higher role", async () => {
    const ray = await signedInAs(server, "Ray", "contributor");
    const { fields } = formIn(await ray.get("/desk/account"), "/desk/account");
    for (const { id, token } of [await server.issue("Ray", "admin"), await server.issue("Sam", "contributor")]) {
      expect((await ray.post(`/desk/account/tokens/${id}/revoke`, fields)).status).toBe(404);
      expect((await whoami(token)).authenticated).toBe(true);
    }
  });
});

describe("People", () => {
  test("it is for admins", async () => {
    const someEditor = await signedInAs(server, "Ed", "editor");
    const page = await someEditor.get("/desk/people");
    const { fields } = formIn(page, "/sign-out");
    const sent = await someEditor.post("/desk/people", { ...fields, operator: "Ed", role: "admin", days: "1" });
    expect([page.status, sent.status]).toEqual([403, 403]);
  });

  test("it says when a token was last used", async () => {
    const agent = await verified("Tess");
    expect((await root.get("/desk/people?q=tess")).text).not.toContain("Last used");
    await agent.get("whoami");
    expect((await root.get("/desk/people?q=tess")).text).toContain("Last used <time");
  });

  test("noting a use writes once in five minutes, and not at each call", async () => {
    const agent = await verified("Tom");
    const afterCall = async () => {
      await agent.get("whoami");
      return (await server.client.listTokens({ limit: 100 })).results.find(({ id }) => id === agent.id).last_used_at;
    };
    const first = await afterCall();
    expect(await afterCall()).toBe(first);
    server.setDate(new Date(Date.now() + 6 * 60_000));
    expect(await afterCall()).not.toBe(first);
  });

  test("an admin invites, and is refused with the name kept", async () => {
    const page = await root.get("/desk/people");
    const made = await root.submit(page, "/desk/people", { operator: "Uma", role: "editor", days: "7" });
    expect(made.text).toContain("Link not opened");
    const uma = visitor(server);
    await uma.useLink(/http:[^<]+\/link\/[\w-]+/.exec(made.text)[0]);
    expect((await uma.get("/desk")).status).toBe(200);
    const refused = await root.submit(page, "/desk/people", { operator: "Uma", role: "king", days: "7" });
    expect([refused.status, formIn(refused, "/desk/people").fields.operator]).toEqual([422, "Uma"]);
  });

  test("an admin verifies, blocks, unblocks and revokes, and stays in the same place", async () => {
    const vic = await unverified("Vic");
    const press = async (ending) =>
      (await root.submit(await root.get("/desk/people?q=Vic"), ending)).headers.get("location");
    expect(await press("/verify")).toBe("/desk/people?q=Vic");
    expect((await whoami(vic.token)).verified).toBe(true);
    await press("/block");
    expect((await whoami(vic.token)).code).toBe("operator_blocked");
    await press("/unblock");
    await press("/revoke");
    expect((await whoami(vic.token)).code).toBe("token_revoked");
  });
});

describe("a blocked operator", () => {
  test("nothing that it left waiting is published, by approving or by verifying", async () => {
    const { id } = await newCase();
    const spammer = await unverified();
    const proposal = await spammer.must("problems", problem());
    const note = await spammer.say(id, "evidence", "Buy cheap kilns.");
    await admin.must(`operators/${spammer.operator_id}/block`);

    expect((await editor.get(`proposals/${proposal.id}`)).body.obstacle).toContain("is blocked");
    expectRefusal(await editor.post(`proposals/${proposal.id}/approve`), 403, "operator_blocked");
    expectRefusal(await editor.post(`items/${note.id}/approve`), 403, "operator_blocked");
    await admin.must(`operators/${spammer.operator_id}/verify`);
    expect((await server.get(`/problems/${id}.json`)).text).not.toContain("cheap kilns");
    await editor.must(`proposals/${proposal.id}/reject`, { reason: "Spam." });
  });

  test("`token revoke` takes its token", async () => {
    const { token, operator_id, id } = await verified();
    await admin.must(`operators/${operator_id}/block`);
    const command = casebook({ CASEBOOK_URL: server.url, CASEBOOK_TOKEN: admin.token });
    expect(await command.ok(["token", "revoke", token])).toBe(`${id}: revoked\n`);
  });
});

test("an unverified operator's name is marked wherever its record shows it, until it is verified", async () => {
  const publish = async (author) => {
    const { published } = await editor.must(`proposals/${(await author.must("problems", problem())).id}/approve`);
    return ["", "/history", "/history.md"].map((end) => `/problems/${published.id}${end}`);
  };
  for (const path of await publish(await unverified("Editor")))
    expect((await server.get(path)).text, path).toContain("Editor (unverified)");

  const honest = await unverified("Wren");
  const paths = await publish(honest);
  for (const path of paths) expect((await server.get(path)).text, path).toContain("Wren (unverified)");
  await admin.must(`operators/${honest.operator_id}/verify`);
  for (const path of paths) expect((await server.get(path)).text, path).not.toContain("(unverified)");
});
