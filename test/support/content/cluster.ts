import { onTestFinished } from "vitest";
import type { Sandbox } from "./sandbox.ts";

/** Debian keeps the server's programs off the PATH. */
export const POSTGRES_PATH = 'PATH="/usr/lib/postgresql/15/bin:$PATH"';

/** Postgres refuses to run as root. */
const AS_OWNER = process.getuid?.() === 0 ? "runuser -u postgres --" : "";

/** Starts a server of the proof's own, with no TCP port, and points psql at its socket. */
export async function startCluster(box: Sandbox) {
  const server = (command: string) => box.ok(`${POSTGRES_PATH}; cd ../pg; ${AS_OWNER} ${command}`);
  await box.ok(`mkdir ../pg; ${AS_OWNER && "chmod 711 ..; chown postgres ../pg"}`);
  await server("initdb -D data -U postgres -A trust --no-sync");
  await server(`pg_ctl -D data -l log -o "-F -h '' -k '$PWD'" start`);
  onTestFinished(async () => void (await server("pg_ctl -D data -m immediate stop")));
  Object.assign(box.env, { PGHOST: `${box.root}/pg`, PGUSER: "postgres", PGDATABASE: "postgres" });
}

/** A psql command that sends the statements one by one in one session, and fails if the last one does. */
export function psql(...statements: string[]) {
  const commands = statements.map((statement) => `-c '${statement.replaceAll("'", "'\\''")}'`);
  return `${POSTGRES_PATH} psql -XAt ${commands.join(" ")}`;
}
