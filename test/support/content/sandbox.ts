import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";

/** Nothing of the user's reaches a proof but the tools themselves: no configuration, locale, proxy or registry. */
function environment(home: string) {
  const path = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return {
    PATH: path.join(delimiter),
    HOME: home,
    LC_ALL: "C.UTF-8",
    TZ: "UTC",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "User",
    GIT_AUTHOR_EMAIL: "user@example.com",
    GIT_COMMITTER_NAME: "User",
    GIT_COMMITTER_EMAIL: "user@example.com",
    GIT_EDITOR: "true",
    npm_config_globalconfig: join(home, "npmrc"),
    npm_config_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    PIP_CONFIG_FILE: "/dev/null",
    PIP_NO_INDEX: "1",
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    CARGO_NET_OFFLINE: "true",
    RUSTUP_AUTO_INSTALL: "0",
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  };
}

/** A fresh folder and home for one proof, removed when it ends. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "casebook-proof-")));
  readonly env: Record<string, string> = environment(join(this.root, "home"));
  cwd = join(this.root, "app");

  constructor() {
    for (const folder of [this.cwd, this.env.HOME]) mkdirSync(folder);
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
  }

  /** Writes files, with their folders. An object is written as JSON. */
  write(files: Record<string, string | object>) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    }
  }

  /** Runs a Bash script that must succeed, and gives all that it printed. */
  async ok(script: string) {
    const { status, output } = await this.run(script);
    expect(status, `${script}\n${output}`).toBe(0);
    return output;
  }

  /** Runs a Bash script that must fail, and gives all that it printed. */
  async fails(script: string) {
    const { status, output } = await this.run(script);
    expect(status, `${script}\n${output}`).not.toBe(0);
    return output;
  }

  protected async run(script: string) {
    const shell = spawn("bash", ["-ec", `exec 2>&1; ${script}`], {
      cwd: this.cwd,
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
      timeout: 100_000,
    });
    const [output, [status]] = await Promise.all([text(shell.stdout), once(shell, "close")]);
    if (shell.killed) throw new Error(`Timed out: ${script}\n${output}`);
    return { status, output: output.trim() };
  }
}
