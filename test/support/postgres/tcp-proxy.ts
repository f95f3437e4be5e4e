import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { onCleanup } from "../stores.ts";
import { freePort } from "./programs.ts";

/** The network between a node and its database, with faults. */
export async function startProxy(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let held: (() => void)[] | undefined;
  let cut: "before" | "after" | undefined;
  const deliver = (event: () => void) => (held ? held.push(event) : event());

  const server = createServer({ noDelay: true }, (node) => {
    const database = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true });
    let loseReply = false;
    node.on("data", (bytes) => {
      const fault = bytes.includes("commit\0") ? cut : undefined;
      if (fault) cut = undefined;
      if (fault === "after") loseReply = true;
      if (fault === "before") node.destroy();
      else deliver(() => database.write(bytes));
    });
    database.on("data", (bytes) => (loseReply ? node.destroy() : deliver(() => node.write(bytes))));
    for (const [one, other] of [[node, database] as const, [database, node] as const]) {
      sockets.add(one.on("error", () => {}));
      one.on("close", () => {
        sockets.delete(one);
        deliver(() => other.end());
      });
    }
  });

  const port = await freePort();
  const refuse = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const mend = async () => {
    const late = held ?? [];
    held = undefined;
    for (const event of late) event();
    if (!server.listening) await once(server.listen(port, "127.0.0.1"), "listening");
  };
  await mend();
  onCleanup(refuse);

  const url = Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}` });
  // A commit could not be told apart inside TLS.
  url.searchParams.set("sslmode", "disable");

  return {
    url: url.href,
    refuse,
    /** Nothing passes either way, not even a hang-up, until it is mended. */
    silence() {
      held = [];
    },
    mend,
    /** Cuts the connection of the next COMMIT: before the server has it, or before its reply is passed on. */
    cutCommit(when: "before" | "after") {
      cut = when;
    },
  };
}
