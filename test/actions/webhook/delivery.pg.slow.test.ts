import { expect, test, vi } from "vitest";
import { webhookEvents } from "../../../db/activity.ts";
import { problem } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";
import { startReceiver } from "../../support/webhook-receiver.ts";

async function start() {
  const receiver = await startReceiver();
  const server = await startServer(receiver.settings);
  const token = await server.token("Ada", "contributor");
  const propose = async (node = server) => (await node.post("/api/v1/problems", problem(), { token })).body.id;
  return { receiver, server, propose };
}

const drained = (server) =>
  vi.waitUntil(async () => (await server.db.$count(webhookEvents)) === 0, { timeout: 25_000 });

test("a receiver that hangs holds up neither writes nor other events, and gets the event again", async () => {
  const { receiver, propose } = await start();
  receiver.answers.push("hang");
  await propose();
  const [hung] = await receiver.take(1);
  const later = await propose();
  expect(await receiver.take(2)).toMatchObject([{ data: { proposal_id: later } }, hung]);
});

test("an event outlives its node", async () => {
  const { receiver, server, propose } = await start();
  receiver.answers.push("hang");
  await propose();
  const [hung] = await receiver.take(1);
  await server.stop();
  await startServer(receiver.settings, server.store);
  expect(await receiver.take(1)).toEqual([hung]);
});

test("two nodes send each event once", async () => {
  const { receiver, server, propose } = await start();
  const other = await startServer(receiver.settings, server.store);
  const ids = await Promise.all(Array.from({ length: 40 }, (_, n) => propose(n % 2 ? server : other)));
  await drained(server);
  expect(receiver.received.map(({ data }) => data.proposal_id).sort()).toEqual(ids.sort());
});

test("after a week of failures an event is given up, and the log says so", async () => {
  const { receiver, server, propose } = await start();
  receiver.answers.push(500, 500);
  await propose();
  await vi.waitUntil(() => server.logs.join().includes("status 500"), { timeout: 25_000 });
  await server.db.update(webhookEvents).set({ attempts: 100, created_at: "2020-01-01T00:00:00.000Z" });
  await drained(server);
  expect(server.logs.join()).toContain('"given_up":true');
});
