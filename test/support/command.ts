import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../../src/package-files.ts";
import { httpClient } from "./http-client.ts";
import { onCleanup, scratchFolder } from "./stores.ts";

export const BIN = packageFile("dist/main.js");

const OWN_SETTINGS =
  /^(CASEBOOK_|DATABASE_URL|NO_COLOR|GITHUB_STEP_SUMMARY|CLAUDE_|CODEX_|GEMINI_|XDG_CONFIG_HOME|APPDATA)/;

/** The test's settings over this process's environment, without the developer's own settings, login and clients. */
export function environment(settings: Record<string, string>) {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name));
  const HOME = settings.HOME ?? scratchFolder();
  return { ...Object.fromEntries(inherited), HOME, USERPROFILE: HOME, ...settings } as Record<string, string>;
}

export function scratchFile(name: string, content: string | Uint8Array) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

function watch(child: ChildProcess) {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const done = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));
  onCleanup(() => child.kill("SIGKILL") && done);
  return { child, output, done };
}

/** The built executable, on the store that `settings` name. */
export function casebook(settings: Record<string, string>, bin = BIN, cwd = tmpdir()) {
  const launch = (args: string[]) =>
    watch(spawn(process.execPath, [bin, ...args], { env: environment(settings), cwd }));

  const run = (args: string[], input: string | Uint8Array = "") => {
    const { child, done } = launch(args);
    child.stdin?.on("error", () => {}).end(input);
    return done;
  };

  /** Its stdout. It throws unless the command exits with 0. */
  const ok = async (args: string[], input?: string) => {
    const { code, stdout, stderr } = await run(args, input);
    if (code !== 0) throw new Error(`casebook ${args.join(" ")} exited with ${code}: ${stderr}${stdout}`);
    return stdout;
  };

  const serve = async (...flags: string[]) => {
    const { child, output, done } = launch(["serve", ...(flags.includes("--port") ? [] : ["--port", "0"]), ...flags]);
    const started = await Promise.race([once(child.stdout ?? child, "data").then(String), done]);
    if (typeof started !== "string") throw new Error(`casebook serve exited with ${started.code}: ${started.stderr}`);
    const stop = (signal: NodeJS.Signals = "SIGTERM") => {
      child.kill(signal);
      return done;
    };
    return { ...httpClient(/http:[^\s,]+/.exec(started)?.[0] ?? ""), child, output, stop };
  };

  return { launch, run, ok, serve };
}
