import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { listen } from "../../../src/http/server/listen.ts";
import { eventually, openLedger } from "../../support/faults/ledger.ts";
import { type Node, startNode } from "../../support/faults/node.ts";
import { postHead, rawClient } from "../../support/faults/raw-client.ts";
import { newStore } from "../../support/stores.ts";

const MB = 1024 * 1024;

let node: Node;
beforeAll(async () => {
  node = await startNode(await newStore("embedded"));
});

test("clients that send too slowly are cut off, while others are served", async () => {
  const ledger = await openLedger(node, node.token);
  const announced = { "content-length": 6 * MB };
  const slow = [
    rawClient(node.url, "GET / HTTP/1.1\r\nhost: 127.0.0.1\r\nx-slow: "),
    ...["/api/v1/lookup", "/lookup", "/mcp"].map((path) => rawClient(node.url, postHead(path, announced))),
  ];
  const trickle = setInterval(() => slow.map(({ socket }) => socket.write("x")), 700);
  expect((await ledger.write(node))?.status).toBe(201);
  // What they have only announced is not counted against anyone.
  expect((await node.lookup("quiet line\n".repeat(20_000))).verdict).toBe("none");
  const [head, ...bodies] = await Promise.all(slow.map(({ closed }) => closed)).finally(() => clearInterval(trickle));
  expect(head).toMatch(/^HTTP\/1.1 408/);
  for (const reply of bodies) expect(reply).toMatch(/^HTTP\/1.1 408.*"code":"request_timeout"/s);
  await ledger.audit(node);
});

test.each([
  ["/api/v1/lookup", 6],
  ["/mcp", 6],
  ["/api/v1/problems", 1],
  ["/api/v1/import", 32],
])("an endless body to %s gets 413 and is cut off", async (path, limit) => {
  const headers = { "transfer-encoding": "chunked", authorization: `Bearer ${node.token}` };
  const { socket, closed } = rawClient(node.url, postHead(path, headers));
  const chunk = Buffer.from(`${MB.toString(16)}\r\n${" ".repeat(MB)}\r\n`);
  while (socket.writable) await new Promise((written) => socket.write(chunk, written));
  expect(await closed).toMatch(/^HTTP\/1.1 413.*"code":"too_large"/s);
  // The adapter discards up to 64 MB more, so that the reply is not lost in a reset.
  expect(socket.bytesWritten / MB).toBeLessThan(limit + 128);
});

test("a body that is announced as too large is refused before it is sent", async () => {
  const { closed } = rawClient(node.url, postHead("/api/v1/lookup", { "content-length": 2 ** 40 }));
  expect(await closed).toMatch(/^HTTP\/1.1 413/);
});

test("a client that hangs up in mid-body is not counted as a fault of the server", async () => {
  const client = rawClient(node.url, postHead("/api/v1/duplicates", { "content-length": 99, expect: "100-continue" }));
  await eventually(client.heard).toContain("100 Continue");
  client.socket.destroy();
  await eventually(() => /"route":"\/api\/v1\/duplicates","status":(\d+)/.exec(node.output.stderr)?.[1]).toBe("408");
});

test("a reply that is left unread is dropped, and one that takes long to make is not", async () => {
  let unread: Socket | undefined;
  const listener = await listen(
    async (_request, incoming) => {
      if (incoming.url === "/slow") return sleep(600, new Response("done"));
      unread = incoming.socket;
      return new Response(Buffer.alloc(64 * MB));
    },
    "127.0.0.1",
    0,
    { unreadTimeout: 200 },
  );
  const { socket } = rawClient(listener.url, "GET /large HTTP/1.1\r\nhost: 127.0.0.1\r\n\r\n");
  socket.pause();
  expect(await (await fetch(`${listener.url}/slow`)).text()).toBe("done");
  await eventually(() => unread?.destroyed).toBe(true);
  socket.destroy();
  await listener.close(0);
});

test("SIGTERM finishes the requests in flight and takes no more", async () => {
  const ledger = await openLedger(node, node.token);
  const body = JSON.stringify({ id: "late", kind: "problem", title: "Sent while the server stops" });
  const headers = { "content-length": body.length, authorization: `Bearer ${node.token}`, expect: "100-continue" };
  const stop = ledger.keepWriting(node);
  await ledger.waitForMore(10);
  const late = rawClient(node.url, postHead("/api/v1/problems", headers));
  await eventually(late.heard).toContain("100 Continue");

  const stopped = node.stop("SIGTERM");
  await eventually(() => node.get("/healthz").catch(() => "refused")).toBe("refused");
  late.socket.write(body);
  expect(await late.closed).toContain("HTTP/1.1 201");
  const { code, stderr } = await stopped;
  expect(code).toBe(0);
  expect(stderr).toContain(/x-request-id: (\S+)/i.exec(late.heard())?.[1]);
  await stop();

  const again = await node.command.serve();
  expect((await again.get("/problems/late.json")).status).toBe(200);
  expect([...ledger.statuses]).toEqual([201]);
  await ledger.audit(again);
});
