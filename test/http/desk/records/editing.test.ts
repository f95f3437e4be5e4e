import { beforeAll, expect, test } from "vitest";
import { fullProblem } from "../../../support/builders.ts";
import { formIn, signedInEditor, type Visitor, wordsOf } from "../../../support/desk-visitor.ts";
import { type Server, startServer } from "../../../support/server.ts";

const SECRET = `ghp_${"a1B2c3D4e5F6g7H8i9J0".repeat(2).slice(0, 36)}`;
const PUBLISH = { intent: "publish", summary: "Put right" };

let server: Server;
let editor: Visitor;
beforeAll(async () => {
  server = await startServer();
  editor = await signedInEditor(server);
});

const textIn = (page) => formIn(page, "/edit").fields.text;
const stored = (id) => server.json(`/api/v1/records/${id}`);

async function opened(suffix = "") {
  const record = fullProblem();
  await server.import(record);
  const id = record.id + suffix;
  return { id, page: await editor.get(`/desk/records/${id}/edit`) };
}

function replacing(page, from, to, fields = {}) {
  const text = textIn(page).replace(from, to);
  expect(text).not.toBe(textIn(page));
  return editor.submit(page, "/edit", { text, ...fields });
}

test.each(["", "-fix"])("an edit of record%s is previewed, then changes only what was edited", async (suffix) => {
  const { id, page } = await opened(suffix);
  const before = await stored(id);
  const tried = await replacing(page, /^title: .*/m, "title: A better title");
  expect(tried.text).toContain('<h2 class="title">A better title</h2>');
  expect(await stored(id)).toEqual(before);

  const sent = await Promise.all([1, 2].map(() => editor.submit(tried, "/edit", PUBLISH)));
  expect(sent.map(({ headers }) => headers.get("location"))).toEqual(Array(2).fill(`/desk/records/${id}`));
  const { body, data, provenance, sources, warnings, product } = before;
  const after = await stored(id);
  expect(after).toMatchObject({ revision: 2, title: "A better title", body, provenance, sources, warnings, product });
  expect(JSON.stringify(after.data)).toBe(JSON.stringify(data));
  expect((await server.json(`/${after.kind}s/${id}/history.json`)).history.at(-1).summary).toBe("Put right");
});

test.each(["", "-fix"])("the untouched text of record%s changes nothing", async (suffix) => {
  const reply = await editor.submit((await opened(suffix)).page, "/edit");
  expect([reply.status, reply.text.includes("equals the current revision")]).toEqual([422, true]);
});

test("what is deleted from the text is deleted from the record", async () => {
  const { id, page } = await opened();
  const deleted = /^(product: .*|warnings:\n.*| {2}zeta: 1| {2}disclosure: .*|- Another firing.*)\n/gm;
  await editor.submit(await replacing(page, deleted, ""), "/edit", PUBLISH);
  const { product, warnings, data, provenance } = await stored(id);
  expect([product, warnings, data.zeta, provenance.disclosure]).toEqual([null, [], undefined, undefined]);
  expect(data.pack.distinct_cause_hypotheses).toEqual(["A firing that crashed left its lock behind."]);
  expect([data.alpha, provenance.origin]).toEqual([{ nested: [1, null, "x"] }, "test_fixture"]);
});

test("a text that changed after its dry run gets a new one, and is not published", async () => {
  const { id, page } = await opened();
  const tried = await replacing(page, "crashed", "failed");
  const again = await replacing(tried, "failed", "died", PUBLISH);
  expect(again.text).toContain("Not published yet");
  expect((await stored(id)).revision).toBe(1);
  await editor.submit(again, "/edit", PUBLISH);
  expect((await stored(id)).body).toContain("A firing that died");
});

test.each([
  ["a misspelt heading", "## Known limitations", "## Known limitatoins", /Line \d+:.*<pre>## Known limitatoins/],
  ["another id", /^id: .*/m, "id: other", /cannot change id/],
  ["a status", "kind: problem", "kind: problem\nstatus: resolved", /cannot change status/],
  ["a solution", /$/, "\n---\nid: extra\ntitle: Extra\n---\n", /on its own page/],
  ["a second problem", /$/, "\n---\nid: extra\nkind: problem\ntitle: Extra\n---\n", /A second record starts here/],
  ["a secret", "crashed", `crashed </textarea> ${SECRET}`, /A likely secret/],
])("%s is refused, and the text and summary are kept", async (_name, from, to, message) => {
  const { page } = await opened();
  const reply = await replacing(page, from, to, { summary: 'Say "why"' });
  expect(reply.status).toBe(422);
  expect(reply.text).toMatch(message);
  expect(formIn(reply, "/edit").fields).toMatchObject({ text: textIn(page).replace(from, to), summary: 'Say "why"' });
});

test("publishing needs a summary", async () => {
  const { id, page } = await opened();
  const reply = await editor.submit(await replacing(page, "crashed", "failed"), "/edit", { intent: "publish" });
  expect([reply.status, (await stored(id)).revision]).toEqual([422, 1]);
  expect(textIn(reply)).toContain("A firing that failed");
});

test("on a conflict the other's change is shown and joined to the editor's text", async () => {
  const { id, page } = await opened();
  const tried = await replacing(page, "crashed", "lost power");
  await server.admin(`records/${id}/revisions`, { base_revision: 1, summary: "Retitle", title: "Theirs" });
  const conflict = await editor.submit(tried, "/edit", PUBLISH);
  expect(conflict.status).toBe(409);
  expect(conflict.text).toMatch(/What they changed.*<ins>Theirs<\/ins>/s);
  expect((await stored(id)).revision).toBe(2);
  await editor.submit(conflict, "/edit", { intent: "publish" });
  expect(await stored(id)).toMatchObject({ revision: 3, title: "Theirs", body: expect.stringContaining("lost power") });
});

test("where both changed one line, the text holds both and the rest of each edit, and waits until it is settled", async () => {
  const { id, page } = await opened();
  await server.admin(`records/${id}/revisions`, {
    base_revision: 1,
    summary: "Two",
    title: "Theirs",
    warnings: ["Hot."],
  });
  const text = textIn(page)
    .replace(/^title: .*/m, "title: Mine")
    .replace("crashed", "lost power");
  const conflict = await editor.submit(page, "/edit", { text });
  expect(conflict.status).toBe(409);
  expect(textIn(conflict)).toMatch(/^<{7} .*\ntitle: Mine\n={7} .*\ntitle: Theirs\n>{7} /m);

  const halfSettled = textIn(conflict).replace(/^<{7}.*\n/m, "");
  for (const text of [textIn(conflict), halfSettled]) {
    const refused = await editor.submit(conflict, "/edit", { ...PUBLISH, text });
    expect([refused.status, refused.text.includes("You both changed this place")]).toEqual([422, true]);
    expect(refused.text).not.toContain('value="publish"');
  }
  await editor.submit(await replacing(conflict, /^<{7}.*?^>{7}[^\n]*/ms, "title: Ours"), "/edit", PUBLISH);
  const body = expect.stringContaining("lost power");
  expect(await stored(id)).toMatchObject({ revision: 3, title: "Ours", warnings: ["Hot."], body });
});

test("changes of neighbouring lines do not clash, and neither do git's own marks", async () => {
  const { id, page } = await opened();
  await server.admin(`records/${id}/revisions`, { base_revision: 1, summary: "Rename", product: "Wheel" });
  const quoted = "\n## Notes\n\n```\n<<<<<<< HEAD\n=======\n>>>>>>> main\n```\n";
  const text = textIn(page).replace(/^title: .*/m, "title: Mine") + quoted;
  await editor.submit(await editor.submit(page, "/edit", { text }), "/edit", PUBLISH);
  expect(await stored(id)).toMatchObject({ title: "Mine", product: "Wheel", body: expect.stringContaining("HEAD") });
});

test("a mistake is named in plain words, at its field", async () => {
  const blank = await editor.get("/desk/new");
  const values = ["id: plain", "title: Plain", "id: plain-fix", "title:"];
  const text = formIn(blank, "/new").fields.text.replace(/^(id|title):$/gm, () => values.shift());
  const untitled = wordsOf(await editor.submit(blank, "/new", { text }));
  expect(untitled).toMatch(/Line \d+: Solution 1, title: must .* Record Markdown/);
  expect(untitled).not.toMatch(/\/children|received/);
  const long = await replacing((await opened()).page, "crashed", "failed", { summary: "x".repeat(2001) });
  expect(wordsOf(long)).toMatch(/Record Markdown.* Summary: is past the limit of 2000 characters Summary/);
});

test.each([
  ["withdraw", { reason: "Wrong." }, "", ["reopen"]],
  ["withdraw", { reason: "Wrong." }, "-fix", []],
  ["resolve", {}, "", ["edit", "solution", "merge", "reopen", "reviewed", "withdraw"]],
  ["supersede", { by: "successor" }, "", ["edit", "solution", "merge", "reopen", "reviewed", "withdraw"]],
])("after %s, with %j, the page of record%s offers the actions that work", async (verb, body, suffix, offered) => {
  await server.import(fullProblem("successor"));
  const { id } = await opened();
  await server.admin(`records/${id}/${verb}`, body);
  const page = await editor.get(`/desk/records/${id}${suffix}`);
  const actions = [...page.text.matchAll(new RegExp(`"/desk/records/${id}${suffix}/(\\w+)"`, "g"))];
  expect(actions.map(([, action]) => action)).toEqual(offered);
  expect((await editor.get(`/desk/records/${id}${suffix}/edit`)).status).toBe(offered.includes("edit") ? 200 : 303);
  if (!offered.includes("reopen")) return;
  await editor.submit(page, "/reopen");
  expect((await stored(id)).status).toBe("open");
});

test("an edit of a record that was merged meanwhile is refused, and kept", async () => {
  const [{ id, page }, survivor] = [await opened(), await opened()];
  await server.admin(`records/${id}/merge`, { into: survivor.id });
  const reply = await replacing(page, "crashed", "lost power");
  expect([reply.status, textIn(reply).includes("lost power")]).toEqual([409, true]);
});
