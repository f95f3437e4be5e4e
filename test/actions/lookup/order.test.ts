import fc from "fast-check";
import { expect, test } from "vitest";
import { problem, solution, uniqueId } from "../../support/builders.ts";
import { startScene } from "../../support/scene.ts";

const { server, editor, verified } = await startScene();
const operators = [await verified(), await verified(), await verified()];
const ids = async (text: string, limit: number) => (await server.lookup(text, { limit })).matches.map(({ id }) => id);

const withFix = (id: string, error: string, fields = {}) =>
  problem({ id, error, children: [solution({ id: `${id}-fix` })], ...fields });

async function report(id: string, result: string, count: number) {
  for (const operator of operators.slice(0, count)) await operator.report(`${id}-fix`, result);
}

test("of 130 problems with one signature the best proved lead, at any limit, and all can be had", async () => {
  const error = (path: string) => `kiln: cannot read the glaze recipe ${path}: checksum differs`;
  const all = Array.from({ length: 130 }, (_, n) => `tie-${n}`);
  await server.import(all.map((id) => withFix(id, error("/etc/kiln/a.toml"))));
  await report("tie-129", "worked", 1);
  await report("tie-110", "worked", 3);
  await report("tie-0", "did_not_work", 2);
  await editor.must("records/tie-1/supersede", { by: "tie-2" });
  const expected = ["tie-110", "tie-129", ...all.slice(2, 100)];
  for (const text of [error("/etc/kiln/a.toml"), `firing\n12:00:01 ${error("/srv/b.yaml")}\nstopped`])
    for (const limit of [1, 3, 100]) expect(await ids(text, limit)).toEqual(expected.slice(0, limit));
});

test("evidence also decides among signatures that differ only in their values, or in a product that the text mentions", async () => {
  const error = (path: string) => `wheel: cannot centre the clay in ${path}: bearing is worn`;
  const others = Array.from({ length: 50 }, (_, n) => withFix(`value-${n}`, error(`/v/${n}`), { product: "wheel" }));
  await server.import([...others, withFix("proved", error("/home/potter/studio/shelf"), { product: "Studio" })]);
  await report("proved", "worked", 2);
  expect(await ids(error("/mnt/x"), 1)).toEqual(["proved"]);
});

test("longer signatures that contain a known one do not crowd it out", async () => {
  const known = "pugmill: the auger has jammed against the vacuum chamber";
  const word = (n: number) =>
    `zu${[...n.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("")}`;
  const longer = Array.from({ length: 60 }, (_, n) => [
    `${known} again during ${word(n)} mixing of ${word(n + 99)}`,
    `${word(n)} supervisor saw that ${known}`,
  ]).flat();
  await server.import(problem({ id: "crowd", data: { pack: { exact_signature: longer } } }));
  await server.import(problem({ id: "short", error: known }));
  for (const text of [known, `12:00:01 ERROR ${known}\nstopped`, `${known} again`])
    expect(await ids(text, 3), text).toContain("short");
  expect(await ids(`12:00:01 ERROR ${known}\nstopped`, 1)).toEqual(["short"]);
});

test("the order of equal matches follows from evidence and age, whatever the ids", async () => {
  const entry = fc.record({ name: fc.stringMatching(/^[a-zA-Z0-9]{3}$/), successes: fc.integer({ min: -1, max: 2 }) });
  const entries = fc.uniqueArray(entry, { minLength: 2, maxLength: 5, selector: ({ name }) => name });
  const property = fc.asyncProperty(entries, async (drawn) => {
    const run = uniqueId("");
    const error = `slab: roller is out of true (SLB${run.slice(1).padStart(4, "0")})`;
    const records = drawn.map(({ name, successes }) => ({ id: name + run, successes }));
    await server.import(records.map(({ id }) => withFix(id, error)));
    for (const { id, successes } of records)
      await report(id, successes < 0 ? "did_not_work" : "worked", Math.abs(successes));
    const expected = records.toSorted((a, b) => b.successes - a.successes).map(({ id }) => id);
    expect(await ids(`rolling\n${error}`, records.length)).toEqual(expected);
  });
  await fc.assert(property, { seed: 12, numRuns: 8 });
});
