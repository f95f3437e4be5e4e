import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import { packageFile } from "../../../src/package-files.ts";
import { httpClient } from "../http-client.ts";
import { onCleanup } from "../stores.ts";
import { startCluster } from "./cluster.ts";
import { findProgram, freePort, serverFolder, serverUser } from "./programs.ts";

const PASSWORD = 'a "quoted" p@ss/word';

/** A file of deploy/ in a new folder, with the addresses of containers replaced by local ones. */
function localCopy(name: string, replacements: Record<string, string>) {
  const folder = serverFolder();
  onCleanup(() => rm(folder, { recursive: true, force: true }));
  let text = readFileSync(packageFile(`deploy/${name}`), "utf8");
  for (const [from, to] of Object.entries(replacements)) {
    if (!text.includes(from)) throw new Error(`deploy/${name} no longer holds "${from}"`);
    text = text.replace(from, to);
  }
  writeFileSync(join(folder, name), text);
  return folder;
}

async function runServer(port: number, program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, { ...serverUser(), ...options, stdio: ["ignore", "ignore", "pipe"] });
  let errors = "";
  child.stderr?.on("data", (bytes) => {
    errors += bytes;
  });
  const closed = once(child, "close");
  onCleanup(() => child.kill() && closed);
  const knock = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect").catch(() => Promise.reject(new Error(`${program} does not listen: ${errors}`)));
    socket.destroy();
  };
  await vi.waitFor(knock, 60_000);
  return () => errors;
}

/** An empty database that asks for a password, behind pgbouncer. */
export async function startPooledPostgres() {
  const cluster = await startCluster();
  onCleanup(cluster.remove);
  await cluster.psql(`create role casebook login password '${PASSWORD}'`);
  await cluster.psql("create database casebook owner casebook");
  copyFileSync(packageFile("deploy/pg_hba.conf"), join(cluster.folder, "data/pg_hba.conf"));
  await cluster.restart();

  const port = await freePort();
  const cwd = localCopy("pgbouncer.ini", {
    "host=postgres port=5432": `host=127.0.0.1 port=${cluster.port}`,
    "listen_addr = 0.0.0.0": "listen_addr = 127.0.0.1",
    "listen_port = 6432": `listen_port = ${port}`,
  });
  copyFileSync(packageFile("deploy/pgbouncer.sh"), join(cwd, "pgbouncer.sh"));
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, PGPASSWORD: PASSWORD };
  await runServer(port, "sh", ["pgbouncer.sh", "pgbouncer.ini"], { cwd, env });
  return {
    cluster,
    settings: { DATABASE_URL: `postgres://casebook@127.0.0.1:${port}/casebook`, PGPASSWORD: PASSWORD },
  };
}

/** With `tls`, which names the files of a certificate and its key, it speaks HTTPS. */
export async function startNginx(port: number, nodePorts: number[], tls?: { certificate: string; key: string }) {
  const secure = tls ? ` ssl; ssl_certificate ${tls.certificate}; ssl_certificate_key ${tls.key}` : "";
  const cwd = localCopy("nginx.conf", {
    "node-1:8787": `127.0.0.1:${nodePorts[0]}`,
    "node-2:8787": `127.0.0.1:${nodePorts[1]}`,
    "listen 8080": `listen 127.0.0.1:${port}${secure}`,
    "/dev/stdout": "access.log",
  });
  const args = ["-p", cwd, "-e", "stderr", "-c", "nginx.conf"];
  const errors = await runServer(port, findProgram("nginx") ?? "nginx", args, { cwd });
  const logs = () => errors() + readFileSync(join(cwd, "access.log"), "utf8");
  return { ...httpClient(`http://127.0.0.1:${port}`), logs };
}
