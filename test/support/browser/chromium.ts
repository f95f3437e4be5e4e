import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));

const MISSING = "No Chromium is on PATH, and CHROMIUM_PATH is not set.";

/** For `describe.skipIf`. With REQUIRE_TOOLS nothing is skipped, and the launch fails instead. */
export const noChromium = !executablePath && !process.env.REQUIRE_TOOLS;
if (noChromium) console.warn(`${MISSING} The browser tests are skipped.`);

export async function launchChromium({ args = [], ...options }: LaunchOptions = {}) {
  if (!executablePath) throw new Error(MISSING);
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ ...options, executablePath, args: ["--disable-gpu", "--no-first-run", ...quiet, ...args] });
}
