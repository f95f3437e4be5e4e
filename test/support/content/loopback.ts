import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { Server } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bind } from "./free-port.ts";
import type { Sandbox } from "./sandbox.ts";

/** Serves on loopback until the proof ends, and gives the port. */
export function listen(server: Server) {
  onTestFinished(() => void server.close());
  return bind(server);
}

/** Makes root.pem, which signs intermediate.pem, which signs leaf.pem for the name localhost. */
export async function makeCertificates(box: Sandbox) {
  const make = (name: string) =>
    `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
  await box.ok(`
    ${make("root")}
    ${make("intermediate")} -CA root.pem -CAkey root.key
    ${make("leaf")} -CA intermediate.pem -CAkey intermediate.key \\
      -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost`);
}

/** An HTTPS server that presents these certificates and answers "hello". */
export function serveTls(box: Sandbox, chain: string[]) {
  const read = (file: string) => readFileSync(join(box.cwd, file), "utf8");
  const identity = { key: read("leaf.key"), cert: chain.map(read).join("") };
  return listen(createServer(identity, (_, response) => response.end("hello")));
}
