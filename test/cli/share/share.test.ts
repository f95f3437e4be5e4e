import { expect, test } from "vitest";
import { casebook } from "../../support/command.ts";
import { startServer } from "../../support/server.ts";
import { failedRun } from "../../support/tool-output.ts";

const server = await startServer();
const issued = await server.issue("Ana", "contributor");
const as = (token: string) => casebook({ CASEBOOK_URL: server.url, CASEBOOK_TOKEN: token });

test("share reads the output from stdin, and token withdraw takes it back", async () => {
  const { error, output } = failedRun();
  const printed = await as(issued.token).ok(["share", "--fix", "Unlock it.", "--fix", "Fire again."], output());
  const [match] = (await server.lookup(error)).matches;
  expect(printed).toContain(`Shared as a new problem: ${match.url}`);
  expect(match.brief).toContain("2. Fire again.");

  await as(await server.token("Admin", "admin")).ok(["token", "withdraw", issued.id, "--since", "2026-01-01"]);
  expect((await server.lookup(error)).verdict).toBe("none");
});

test("output with nothing specific in it is refused, with the way on", async () => {
  const { code, stderr } = await as(issued.token).run(["share", "--fix", "Retry."], "exit status 1\n");
  expect([code, stderr]).toEqual([1, expect.stringContaining("symptom")]);
});
