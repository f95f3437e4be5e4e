import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { problem } from "../../support/builders.ts";
import { casebook } from "../../support/command.ts";
import { metric } from "../../support/faults/node.ts";
import { startServer } from "../../support/server.ts";

const PROBLEMS = 6000;
/** A word of letters alone for each number, since errors that differ only in a value are one error. */
const wordOf = (n: number) =>
  `${1000 + n}`.replace(/\d/g, (digit) => "ba ke di fo gu la me ni po ru".split(" ")[+digit]);
const errorOf = (n: number) => `kiln: shelf ${wordOf(n)} cracked under the ${wordOf(PROBLEMS - n)} load`;
const LEFT = 'rebuild_remaining_records{part="signatures"}';

test("a server reads, looks up and writes during a rebuild, and after kill -9 goes on where it was", async () => {
  const filled = await startServer();
  await filled.import(Array.from({ length: PROBLEMS }, (_, n) => problem({ id: `p${10_000 + n}`, error: errorOf(n) })));
  const token = await filled.token("Potters", "editor");
  await filled.db.execute(sql`truncate signature_keys, derived_parts`);
  await filled.db.execute(sql`update signatures set keys = '{}'`);
  await filled.stop();

  const command = casebook(filled.store);
  const first = await command.serve();
  expect((await first.lookup(errorOf(PROBLEMS - 1))).matches[0]).toMatchObject({
    id: `p${9999 + PROBLEMS}`,
    verdict: "match",
  });
  expect((await first.post("/api/v1/problems", problem(), { token })).status).toBe(201);
  expect((await first.get("/problems/p10000.json")).status).toBe(200);
  const left = await metric(first, LEFT);
  expect([left < PROBLEMS, await metric(first, 'rebuild_remaining_records{part="privacy"}')]).toEqual([true, PROBLEMS]);
  await first.stop("SIGKILL");

  const second = await command.serve();
  await vi.waitUntil(() => second.output.stderr.includes("rebuild finished"), { timeout: 170_000, interval: 200 });
  expect(
    Number(/"part":"signatures","total":\d+,"remaining":(\d+)/.exec(second.output.stderr)?.[1] ?? 0),
  ).toBeLessThanOrEqual(left);
  expect((await second.lookup(errorOf(PROBLEMS - 2))).verdict).toBe("match");
});
