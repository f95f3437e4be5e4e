import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createClient } from "../../src/client/index.ts";
import { packageFile } from "../../src/package-files.ts";
import { HOOK_INPUTS } from "../../test/support/hook-inputs.ts";
import { atMost, figure, inTurns, median, type Row } from "../rig/figures.ts";
import { casebook, type Settings } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";

const ROUNDS = 41;
const BUILD_LOG = Array.from({ length: 40 }, (_, at) => `Compiling src/module-${at}.c`).join("\n");
const FAILURE = { command: "pip install requests", output: "error: externally-managed-environment", status: 1 };
const SUCCESS = { command: "make", output: BUILD_LOG, status: 0 };

/** The time that one Node process takes, and the CPU time that it uses, which other load disturbs less. */
function timeNode(args: string[], env: Settings, input = "") {
  const script = 'TIMEFORMAT="%3R %3U %3S"; time "$@"';
  const options = { env: { PATH: process.env.PATH, ...env }, input, encoding: "utf8" } as const;
  const { stdout, stderr } = spawnSync("bash", ["-c", script, "bash", process.execPath, ...args], options);
  const [ms = 0, user = 0, system = 0] = stderr.split(" ").map((seconds) => Number(seconds) * 1000);
  return { stdout, ms, cpuMs: user + system };
}

type Timing = ReturnType<typeof timeNode>;

function ratio(what: string, runs: Timing[], bare: Timing[], most?: number): Row {
  const ms = (all: Timing[]) => median(all.map((one) => one.ms));
  const cpuMs = (all: Timing[]) => median(all.map((one) => one.cpuMs));
  const detail = `${figure(ms(runs))} against ${figure(ms(bare))} ms; by CPU time ${figure(cpuMs(runs) / cpuMs(bare))}`;
  const [label, value] = [`The hook against node -e 0, ${what}`, ms(runs) / ms(bare)];
  return most ? atMost(label, detail, value, most) : { what: label, measured: `${figure(value)} (${detail})` };
}

export async function hookCost(rig: Rig): Promise<Row[]> {
  const store = { HOME: join(rig.folder, "hook-home") };
  await casebook(store, "import", packageFile("content"));
  const hook = (input: object) =>
    timeNode([packageFile("dist/main.js"), "hook", "--connected"], store, JSON.stringify(input));
  // A new conversation each time, since a problem is told once in each.
  const failing = (session: string) => hook(HOOK_INPUTS.claude({ ...FAILURE, session }));

  const { value } = await rig.serving(store, async (url) => {
    // A server's first lookups are slower, while its code is being compiled.
    for (let count = 0; count < 200; count += 1) await createClient({ url }).lookup({ text: FAILURE.output });
    return inTurns(ROUNDS, {
      bare: async () => timeNode(["-e", "0"], store),
      match: async (round) => failing(`warm-${round}`),
      success: async () => hook(HOOK_INPUTS.claude(SUCCESS)),
      noStatus: async () => hook(HOOK_INPUTS.codex(SUCCESS)),
      warning: async () => hook(HOOK_INPUTS.codex({ ...SUCCESS, output: `a.c:1:2: warning: unused\n${BUILD_LOG}` })),
    });
  });
  const { bare, match, success, noStatus, warning } = value;
  assert(match.every(({ stdout }) => stdout.includes("venv")));
  assert([...success, ...noStatus, ...warning].every(({ stdout }) => stdout === ""));

  const cold = [1, 2, 3, 4, 5].map((round) => failing(`cold-${round}`));
  const answered = cold.filter(({ stdout }) => stdout.includes("venv")).length;
  return [
    ratio("a match", match, bare, 2.2),
    ratio("a plain success", success, bare, 1.5),
    ratio("a success with no exit status", noStatus, bare, 1.5),
    ratio("the same with a warning, which has to be told from an error", warning, bare),
    {
      what: "The hook with no process that holds the embedded store",
      measured: `${answered} of ${cold.length} answered, in ${figure(median(cold.map(({ ms }) => ms)))} ms`,
      target: "all answered",
      met: answered === cold.length,
    },
  ];
}
