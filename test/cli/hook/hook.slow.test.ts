import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fullProblem, KILN_ERROR } from "../../support/builders.ts";
import { casebook } from "../../support/command.ts";
import { HOOK_INPUTS } from "../../support/hook-inputs.ts";
import { startServer } from "../../support/server.ts";
import { ENGINE, newStore, onCleanup, scratchFolder } from "../../support/stores.ts";

const FAILURE = JSON.stringify(HOOK_INPUTS.claude({ command: "kiln glaze", output: KILN_ERROR, status: 1 }));
const SILENT = { code: 0, stdout: "", stderr: "" };
const TOLD = { code: 0, stdout: expect.stringContaining("kiln unlock"), stderr: "" };

test("it answers from a private server with the token, and is silent without it", async () => {
  const server = await startServer({ CASEBOOK_PRIVATE: "true" });
  await server.import(fullProblem("kiln"));
  const settings = { CASEBOOK_URL: server.url, CASEBOOK_TOKEN: await server.token("Alder", "contributor") };
  expect(await casebook(settings).run(["hook"], FAILURE)).toEqual(TOLD);
  expect(await casebook({ CASEBOOK_URL: server.url }).run(["hook"], FAILURE)).toEqual(SILENT);

  const output = `${"compiling a module\n".repeat(200_000)}${KILN_ERROR}`;
  const long = HOOK_INPUTS.gemini({ command: "kiln glaze", output, status: 1 });
  expect(await casebook(settings).run(["hook"], `\uFEFF${JSON.stringify(long)}\r\n`)).toEqual(TOLD);
});

test("it gives up on a server that never answers, and on input that never ends", async () => {
  const mute = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(mute, "listening");
  onCleanup(() => mute.close());
  const command = casebook({ CASEBOOK_URL: `http://127.0.0.1:${mute.address().port}` });
  expect(await Promise.all([command.run(["hook"], FAILURE), command.launch(["hook"]).done])).toEqual([SILENT, SILENT]);
});

test("strange input, flags and settings get silence", async () => {
  const command = casebook({ CASEBOOK_URL: "not an address" });
  for (const input of ["", "{", "[]", Buffer.from([0xff, 0xfe, 0, 0x7d]), FAILURE]) {
    expect(await command.run(["hook", "--unheard-of"], input)).toEqual(SILENT);
  }
});

test.runIf(ENGINE === "embedded")("it makes no store", async () => {
  const CASEBOOK_DATA_DIR = join(scratchFolder(), "data");
  expect(await casebook({ CASEBOOK_DATA_DIR }).run(["hook"], FAILURE)).toEqual(SILENT);
  expect(existsSync(CASEBOOK_DATA_DIR)).toBe(false);
});

test.runIf(ENGINE === "embedded")("with no server, it asks the client's own `casebook mcp`", async () => {
  const store = await newStore();
  const command = casebook(store);
  await command.ok(["import", "-"], JSON.stringify(fullProblem("kiln")));
  command.launch(["mcp"]);
  await expect.poll(() => existsSync(join(store.CASEBOOK_DATA_DIR, "holder.json")), { timeout: 60_000 }).toBe(true);
  await command.ok(["lookup", KILN_ERROR]);
  expect(await command.run(["hook"], FAILURE)).toEqual(TOLD);
});
