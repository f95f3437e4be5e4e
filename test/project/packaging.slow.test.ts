import { execFile, execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { fullProblem, KILN_ERROR } from "../support/builders.ts";
import { casebook } from "../support/command.ts";
import { filesIn } from "../support/folders.ts";
import { HOOK_INPUTS } from "../support/hook-inputs.ts";
import { newStore, scratchFolder } from "../support/stores.ts";

const SOURCES = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.client.json",
  ".gitignore",
  ".npmrc",
  "scripts",
  "src",
  "db",
  "content",
];

/** Without the variables of the npm that runs the tests, which would point the inner one back at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix|config_allow_scripts)/.test(name),
  ),
);
const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd, env });

/** It compiles only if the types are there, and are not `any`. */
const TYPED_USE = `
  import { createClient } from "casebook/client";
  const client = createClient({ url: "" });
  export const verdict: "match" | "possible" | "none" = (await client.lookup({ text: "" })).verdict;
  // @ts-expect-error
  await client.lookup({ txt: "" });
  // @ts-expect-error
  (await client.whoami()).nothing;`;

describe("installed outside the checkout", () => {
  const checkout = scratchFolder();
  const packed = scratchFolder();

  beforeAll(async () => {
    for (const name of SOURCES) cpSync(packageFile(name), join(checkout, name), { recursive: true });
    await run(checkout, "git", "init", "--quiet");
    await run(checkout, "git", "add", ".");
    await run(
      checkout,
      "git",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
      "commit",
      "-qm",
      "Test",
    );
    symlinkSync(packageFile("node_modules"), join(checkout, "node_modules"));
    await run(checkout, "npm", "pack", "--pack-destination", packed);
  });

  test.each([
    ["the tarball", () => join(packed, readdirSync(packed)[0])],
    ["a git URL", () => `git+file://${checkout}`],
  ])(
    "from %s, it imports, serves, looks up and connects, and the manual's client example works",
    { timeout: 600_000 },
    async (_name, specifier) => {
      const project = scratchFolder();
      writeFileSync(join(project, "package.json"), "{}");
      await run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", specifier());

      const bin = join(project, "node_modules", ".bin", "casebook");
      const command = casebook(await newStore("embedded"), bin);
      await command.ok(["import", "-"], JSON.stringify(fullProblem("kiln")));
      const server = await command.serve("--with-starter");
      expect(await command.ok(["lookup", KILN_ERROR])).toContain(`${server.url}/problems/kiln`);
      expect((await server.json("/api/v1/problems")).pagination.total).toBeGreaterThan(40);
      const home = scratchFolder();
      await casebook({ HOME: home, CASEBOOK_URL: server.url }, bin).ok(["connect", "codex"]);
      const [{ hooks }] = JSON.parse(filesIn(home)[".codex/hooks.json"]).hooks.PostToolUse;
      const input = JSON.stringify(HOOK_INPUTS.codex({ command: "kiln glaze", output: KILN_ERROR, status: 1 }));
      expect(execFileSync("/bin/sh", ["-c", hooks[0].command], { input, env: { HOME: home } }).toString()).toContain(
        "kiln unlock",
      );
      const assets = (await server.get("/docs")).text.match(/\/assets\/[^"]+/g) ?? [];
      expect(new Set(await Promise.all(assets.map(async (path) => (await server.get(path)).status)))).toEqual(
        new Set([200]),
      );

      const example = /```js\n(.*?)```/s.exec(readFileSync(packageFile("docs/client.md"), "utf8"))?.[1] ?? "";
      writeFileSync(join(project, "example.mjs"), example);
      const token = (await command.ok(["token", "create", "--operator", "Builds", "--role", "contributor"])).trim();
      const settings = { cwd: project, env: { CASEBOOK_URL: server.url, CASEBOOK_TOKEN: token } };
      const { stdout } = await promisify(execFile)(process.execPath, ["example.mjs"], settings);
      expect(stdout).toBe("independently_reproduced\nnot_found\n");

      writeFileSync(join(project, "typed.mts"), TYPED_USE);
      const flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2022".split(" ");
      await run(project, packageFile("node_modules/.bin/tsc"), ...flags, "typed.mts");
    },
  );
});
