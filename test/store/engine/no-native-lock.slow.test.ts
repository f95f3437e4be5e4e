import { expect, test } from "vitest";
import { casebook, scratchFile } from "../../support/command.ts";
import { ENGINE, newStore } from "../../support/stores.ts";

// As on Alpine, for which the lock's native module has no build.
const preload = scratchFile("no-addons.cjs", 'process.dlopen = () => { throw new Error("no such build"); };');
const withoutAddons = async () => casebook({ ...(await newStore()), NODE_OPTIONS: `--require "${preload}"` });

test.runIf(ENGINE === "postgres")("a server on Postgres needs no native module", async () => {
  const server = await (await withoutAddons()).serve();
  expect((await server.get("/readyz")).status).toBe(200);
});

test.runIf(ENGINE === "embedded")("the embedded store says in one sentence that it needs one", async () => {
  expect(await (await withoutAddons()).run(["lookup", "a"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^casebook: .*no build for this system.*DATABASE_URL.*\n$/),
  });
});
