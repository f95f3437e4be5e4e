import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { parse } from "yaml";
import { Sandbox } from "../support/content/sandbox.ts";
import { CONTENT, MAIN, recordIds, tools } from "../support/content/starter-set.ts";

const records = tools().flatMap((tool) => recordIds(tool).map((id) => [id, join(CONTENT, tool, `${id}.md`)]));

async function read(path: string) {
  const reply = await fetch(`${inject("origin")}${path}.json`);
  expect(reply.status, path).toBe(200);
  return reply.json();
}

function declaredRelations(file: string) {
  const [, frontMatter] = readFileSync(file, "utf8").split(/^---$/m);
  return (parse(frontMatter).relations ?? []).map((relation: { id: string }) => relation.id);
}

test("every tool has a file of proofs", () => {
  expect(tools().filter((tool) => !existsSync(new URL(`${tool}.proof.ts`, import.meta.url)))).toEqual([]);
});

test("the set imports into an empty store with no refusal or warning", async () => {
  const report = await new Sandbox().ok(`node "${MAIN}" import "${CONTENT}" --json 2> /dev/null`);
  expect(JSON.parse(report)).toMatchObject({ rejected: [], warnings: [] });
});

test.for(records)("%s is eligible, and has a failed attempt, versions, steps and live links", async ([id, file]) => {
  const problem = await read(`/problems/${id}`);
  expect(problem.seo.state).toBe("eligible");
  expect(problem.freshness.versions).not.toEqual([]);
  expect(problem.negative_results).not.toEqual([]);
  for (const attempt of problem.negative_results) expect(attempt.why_misleading).toBeTruthy();

  expect(problem.children).not.toEqual([]);
  for (const child of problem.children) {
    const solution = await read(`/solutions/${child.id}`);
    expect(solution.seo.state).toBe("eligible");
    expect(solution.data.pack.steps.length).toBeGreaterThan(0);
  }

  // A relation to an id that is not there is accepted, and silently never shown.
  const shown = problem.relations.map((relation: { id: string }) => relation.id);
  expect(shown).toEqual(expect.arrayContaining(declaredRelations(file)));
});
