import { beforeAll, describe, expect, test } from "vitest";
import { runClient } from "../../support/coding-clients.ts";
import { casebook } from "../../support/command.ts";
import { folderWith } from "../../support/folders.ts";
import type { Script } from "../../support/mock-model.ts";
import { lacks } from "../../support/postgres/programs.ts";
import { type Server, startServer } from "../../support/server.ts";

const FIX = "Run `touch licence`, which the tool looks for.";

describe.skipIf(lacks("claude", "codex"))("the real clients, against a mock model", () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
  });

  /** A teammate who has logged in and connected, in a project whose build fails with `error`. */
  async function work(client, error: string, script: Script) {
    const HOME = folderWith();
    const command = casebook({ HOME });
    await command.ok(["login", server.url], await server.token(`Team of ${client}`, "contributor"));
    await command.ok(["connect", client]);
    const build = `echo compiling\ntest -e licence && exit 0\necho '${error}' >&2\nexit 1\n`;
    await runClient(client, HOME, folderWith({ "build.sh": build }), script);
  }

  function* solve(error: string): Script {
    expect(yield { shell: "sh build.sh" }).not.toContain("Casebook");
    yield { shell: "touch licence" };
    expect(yield { shell: "sh build.sh" }).toContain("share tool");
    expect(yield { tool: "share", input: { output: `compiling\n${error}`, fix: FIX } }).toContain("published");
  }

  function* follow(seen: { id?: string }): Script {
    const told = yield { shell: "sh build.sh 2>&1 | tail -3" };
    expect(told).toContain("Casebook has a record of this error");
    seen.id = /problem_\w+/.exec(told)[0];
    expect(yield { tool: "fetch", input: { id: seen.id } }).toContain(FIX);
    const asked = yield { shell: "touch licence && sh build.sh" };
    expect(asked).toContain("report_outcome");
    const solution_id = /solution_[\da-f]{20}/.exec(asked)[0];
    yield { tool: "report_outcome", input: { solution_id, revision: 1, result: "worked", note: "Built at once." } };
  }

  test.each([
    ["claude", "codex", "loom: error: no licence file for the jacquard head (LM0417)"],
    ["codex", "claude", "quern: error: the millstone permit has not been stamped (QN9120)"],
  ])(
    "%s fails, fixes and shares; %s fails, is told, and reports",
    { timeout: 300_000 },
    async (first, second, error) => {
      const seen: { id?: string } = {};
      await work(first, error, solve(error));
      await work(second, error, follow(seen));
      const page = await server.get(`/problems/${seen.id}`, { headers: { accept: "text/html" } });
      for (const text of [error.slice(-20), "touch licence", "Built at once.", `Team of ${second}`])
        expect(page.text).toContain(text);
    },
  );
});
