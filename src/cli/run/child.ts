import { execFileSync } from "node:child_process";
import { closeSync, constants, fstatSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, type Readable, type Writable } from "node:stream";
import spawn from "cross-spawn";
import { LIMITS } from "../../model/limits.ts";
import { type HeadAndTail, headAndTail } from "../lookup/head-and-tail.ts";
import { printToStderr } from "../output.ts";

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Someone interrupted it or stopped reading, which is no failure to look up. */
  wasStopped: boolean;
  /** Both streams, in the order in which they came. */
  output: HeadAndTail;
}

const STOP_SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"];
const SIGNALS: NodeJS.Signals[] =
  process.platform === "win32" ? ["SIGINT", "SIGBREAK"] : [...STOP_SIGNALS, "SIGUSR1", "SIGUSR2"];
/** A terminal sends these to the command too, and many tools take a second one as an order to abort. */
const FROM_KEYBOARD = ["SIGINT", "SIGQUIT", "SIGBREAK"];
/** How long to wait for more output after the command has ended, as a process that it left behind may hold the pipe. */
const LINGER_MS = 500;

/**
 * Node's own "pipes" are sockets, on which a script's `> /dev/stderr` fails. This is a real one, where the system
 * has mkfifo.
 */
function namedPipe(): { reader: Readable; writer: number } | undefined {
  if (process.platform === "win32") return undefined;
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "casebook-run-"));
    const path = join(folder, "pipe");
    execFileSync("mkfifo", [path], { stdio: "ignore" });
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { writer: openSync(path, "w"), reader: new Socket({ fd, writable: false }) };
  } catch {
    return undefined;
  } finally {
    if (folder) rmSync(folder, { recursive: true });
  }
}

/** As on a terminal, or after `2>&1`. One pipe for both then keeps their order. */
function goToOnePlace(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  return out.ino !== 0 && out.ino === err.ino && out.dev === err.dev;
}

/** Resolves when `from` ends or, once `exited`, has had time to hand over what the command wrote. */
function copy(from: Readable, to: Writable, kept: Writable, exited: Promise<unknown>): Promise<void> {
  from.on("data", (chunk) => kept.write(chunk)).pipe(to, { end: false });
  to.on("error", () => from.destroy());
  return new Promise((done) => {
    from.on("close", done).on("error", () => done());
    const waitAgain = (): void => {
      // A slow reader has held the copy up, so it gets the whole time again.
      const timer = setTimeout(() => setImmediate(() => to.writableNeedDrain || from.destroy()), LINGER_MS);
      to.once("drain", () => {
        clearTimeout(timer);
        waitAgain();
      });
    };
    void exited.then(waitAgain);
  });
}

/** Runs a program with this process's input, output and signals. cross-spawn finds .cmd shims on Windows. */
export async function runChild(program: string, args: string[]): Promise<Ending> {
  let wasStopped = false;
  const forward = (signal: NodeJS.Signals): void => {
    wasStopped ||= !signal.startsWith("SIGUSR");
    const hasIt = FROM_KEYBOARD.includes(signal) && (process.stdin.isTTY || process.platform === "win32");
    if (!hasIt) child.kill(signal);
  };
  const out = namedPipe();
  const err = out && goToOnePlace() ? out : namedPipe();
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = spawn(program, args, { stdio: ["inherit", out?.writer ?? "pipe", err?.writer ?? "pipe"] });
  for (const pipe of new Set([out, err])) if (pipe) closeSync(pipe.writer);

  const exited = new Promise<Pick<Ending, "code" | "signal">>((resolve) => {
    child.on("exit", (code, signal) => resolve({ code, signal }));
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      printToStderr(`casebook: cannot run ${program} (${code === "ENOENT" ? "not found" : code}).`);
      resolve({ code: code === "ENOENT" ? 127 : 126, signal: null });
    });
  });
  const kept = new PassThrough();
  const output = headAndTail(kept, LIMITS.lookupBytes);
  const [stdout, stderr] = [out?.reader ?? child.stdout, err?.reader ?? child.stderr];
  const [ending] = await Promise.all([
    exited,
    stdout && copy(stdout, process.stdout, kept, exited),
    stderr && stderr !== stdout && copy(stderr, process.stderr, kept, exited),
  ]);
  kept.end();
  for (const signal of SIGNALS) process.off(signal, forward);
  return { ...ending, wasStopped: wasStopped || ending.signal === "SIGPIPE", output: await output };
}
