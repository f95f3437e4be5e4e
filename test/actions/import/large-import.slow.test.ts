import { expect, test } from "vitest";
import { problem, solution } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";

test("an import that is read in slices follows the rules of a small one", async () => {
  const server = await startServer();
  const filler = Array.from({ length: 6 }, () => problem({ data: { padding: "clay ".repeat(100_000) } }));
  const [first, last] = [problem(), problem()];
  const [early, lost] = [solution({ problem_id: last.id }), solution({ problem_id: "never-stored" })];
  const records = [first, early, lost, ...filler, { ...first, title: "Another title" }, first, last];
  const lines = records.map((record) => JSON.stringify(record)).join("\n");
  const options = {
    token: await server.token("keeper", "editor"),
    headers: { "content-type": "application/x-ndjson" },
  };

  const tried = await server.post("/api/v1/import?dry_run=true", lines, options);
  expect((await server.json("/api/v1/changes")).changes).toEqual([]);
  const { body: report } = await server.post("/api/v1/import", lines, options);
  expect(report).toMatchObject({
    created: 9,
    revised: 0,
    unchanged: 1,
    rejected: [
      { line: 3, id: lost.id, code: "unknown_problem" },
      { line: 10, id: first.id, code: "duplicate_id" },
    ],
  });
  expect(tried.body).toEqual(report);
  expect((await server.json(`/problems/${last.id}.json`)).children).toMatchObject([{ id: early.id }]);
});
