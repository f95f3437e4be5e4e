import { expect, test, vi } from "vitest";
import { recordInputMarkdown } from "../../../../src/formats/markdown/write.ts";
import { fullProblem } from "../../../support/builders.ts";
import { formIn, signedInEditor, wordsOf } from "../../../support/desk-visitor.ts";
import { startScene } from "../../../support/scene.ts";

const PUBLISH = { intent: "publish", summary: "Put right" };

const { server, verified, newCase, solutionAt } = await startScene();
const editor = await signedInEditor(server);

/** Without the ways to take part, which a record has only once it is published. */
const TAKING_PART = /<p class="take-part".*?<\/p>|Take part/gs;
const articleOf = (page) => wordsOf({ text: /<article.*<\/article>/s.exec(page.text)[0].replace(TAKING_PART, "") });

async function previewOf(path: string, edit: (text: string) => string, fields = {}) {
  const page = await editor.get(path);
  return editor.submit(page, path, { text: edit(formIn(page, path).fields.text), ...fields });
}

test("a preview starts no write, and shows the page that publishing then makes", async () => {
  const { author, created_at, revised_at, ...record } = fullProblem();
  const [fix] = record.children;
  const another = (text) => text.replace(/^id: .*/m, "id: another").replace("title:", "title: Wait");
  const steps = [
    ["/desk/new", () => recordInputMarkdown(record), `/problems/${record.id}`],
    [`/desk/records/${record.id}/solution`, another, "/solutions/another"],
    [`/desk/records/${record.id}/edit`, (text) => text.replace("crashed", "failed"), `/problems/${record.id}`],
    [`/desk/records/${fix.id}/edit`, (text) => text.replace("stale", "old"), `/solutions/${fix.id}`],
    [`/desk/records/${fix.id}/edit`, (text) => text.replace("Glaze again", "Retry"), `/solutions/${fix.id}`],
  ];
  for (const [path, edit, address] of steps) {
    const writing = vi.spyOn(server.opened, "writers");
    const tried = await previewOf(path, edit);
    expect([tried.status, writing.mock.calls.length], path).toEqual([200, 0]);
    await editor.submit(tried, path, PUBLISH);
    expect(writing).toHaveBeenCalledOnce();
    writing.mockRestore();
    expect(articleOf(tried), path).toBe(articleOf(await server.get(address)));
    await (await verified()).report(fix.id, "worked");
  }
});

test("the preview of a proposal starts no write either", async () => {
  const { id } = await (await verified()).must("problems", { title: "Proposed trouble", body: "It hums." });
  const writing = vi.spyOn(server.opened, "writers");
  expect(articleOf(await editor.get(`/desk/proposals/${id}`))).toContain("It hums.");
  expect(writing).not.toHaveBeenCalled();
  writing.mockRestore();
});

test("a preview links to no page that is not there yet, and opens others in a new tab", async () => {
  const tried = await previewOf("/desk/new", () => recordInputMarkdown(fullProblem()));
  const links = /<article.*<\/article>/s.exec(tried.text)[0].match(/<a [^>]*href="[^#][^>]*>/g);
  expect(links).toEqual([expect.stringMatching(/target="_blank".*example\.com/)]);
});

test("a template with only titles, and a range that ends before it starts, get a warning", async () => {
  const values = ["id: bare", "title: Bare", "id: bare-fix", "title: Bare fix"];
  const bare = wordsOf(await previewOf("/desk/new", (text) => text.replace(/^(id|title):$/gm, () => values.shift())));
  expect(bare).toMatch(/Exact error or signature: there is no signature.*Solution 1, body: is empty/);
  const range = "---\nid: range\ntitle: Range\ndata:\n  versions:\n    - from: 2.0\n      through: 1.0\n---\n";
  expect(wordsOf(await previewOf("/desk/new", () => range))).toContain("Versions 1: ends before it starts");
  expect(wordsOf(await previewOf("/desk/new", () => range.replace("1.0", "2.10")))).not.toContain("ends before");
});

test("two editors who each open the form for a solution both get a free id", async () => {
  const path = `/desk/records/${(await newCase()).id}/solution`;
  const tried = await Promise.all(
    ["One", "Two"].map((title) => previewOf(path, (text) => text.replace("title:", `title: ${title}`))),
  );
  for (const page of tried) expect((await editor.submit(page, path, PUBLISH)).status).toBe(303);
});

test("the desk says beforehand what becomes of a solution's evidence", async () => {
  const { fix } = await newCase();
  await (await verified()).report(fix, "worked");
  const path = `/desk/records/${fix}/edit`;
  const worked = async () => (await solutionAt(fix)).support.worked;

  const retitled = await previewOf(path, (text) => text.replace("Remedy", "Cure"));
  expect(wordsOf(retitled)).toContain("Its evidence stays. The steps are unchanged. Worked for 1");
  expect(retitled.text).not.toContain("keep_evidence");

  const reworded = await previewOf(path, (text) => text.replace("Apply", "Use"));
  expect(wordsOf(reworded)).toMatch(/Its evidence starts over\..* Now: Worked for 1.*Keep its evidence/);
  const ticked = await editor.submit(reworded, path, { ...PUBLISH, keep_evidence: "yes" });
  expect(wordsOf(ticked)).toMatch(/Not published yet.*Its evidence stays\. You say/);
  await editor.submit(ticked, path, PUBLISH);
  expect(await worked()).toBe(1);

  await editor.submit(await previewOf(path, (text) => text.replace("Use", "Undo")), path, PUBLISH);
  expect(await worked()).toBe(0);
  const reverted = await previewOf(path, (text) => text.replace("Undo", "Apply"));
  expect(wordsOf(reverted)).toMatch(/Earlier evidence comes back.*After publishing: Worked for 1/);
  await editor.submit(reverted, path, PUBLISH);
  expect(await worked()).toBe(1);
});
