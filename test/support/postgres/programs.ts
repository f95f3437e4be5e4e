import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** Debian keeps servers off an ordinary user's PATH. */
export function findProgram(name: string) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
    "/usr/sbin",
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Whether tests that need these programs must be skipped. With REQUIRE_TOOLS it throws instead. */
export function lacks(...names: string[]) {
  const missing = names.filter((name) => !findProgram(name)).join(", ");
  if (missing && process.env.REQUIRE_TOOLS) throw new Error(`REQUIRE_TOOLS is set, so install: ${missing}`);
  if (missing) console.warn(`Skipping the tests that need: ${missing}`);
  return missing !== "";
}

/** Options for `spawn`. Postgres and pgbouncer refuse to run as root. */
export function serverUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export function serverFolder() {
  const folder = mkdtempSync(join(tmpdir(), "casebook-server-"));
  const { uid = -1, gid = -1 } = serverUser();
  chownSync(folder, uid, gid);
  return folder;
}

/** Below the ports that the system hands out, so that no connection takes it while its server is stopped. */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await once(server, "listening").then(Boolean, () => false);
  if (!isFree) return freePort();
  await once(server.close(), "close");
  return port;
}
