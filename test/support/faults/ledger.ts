import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { problem } from "../builders.ts";
import type { httpClient, Json } from "../http-client.ts";

export type Client = ReturnType<typeof httpClient>;

/** Waits for something that has no stated bound, on a machine that may be busy. */
export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  expect.poll(read, { timeout: 60_000, interval: 50 });

export async function everyChange(client: Client) {
  const changes: Json[] = [];
  for (let feed: Json; !feed || feed.has_more; changes.push(...feed.changes)) {
    feed = await client.json(`/api/v1/changes?limit=1000${feed ? `&after=${feed.next}` : ""}`);
  }
  return changes;
}

/** Makes writes and remembers which were acknowledged. Each is a question: nothing but its key keeps one from doubling. */
export async function openLedger(first: Client, token: string) {
  const { id, ...record } = problem();
  expect((await first.post("/api/v1/problems", { id, ...record }, { token })).status).toBe(201);
  const sent: string[] = [];
  const acknowledged = new Map<string, string>();
  const statuses = new Set<number>();

  /** Gives nothing when the connection fails. */
  const send = async (client: Client, key: string) => {
    const question = { revision: 1, kind: "question", note: key };
    const reply = await client.post(`/api/v1/records/${id}/feedback`, question, { token, key }).catch(() => undefined);
    if (reply) statuses.add(reply.status);
    if (reply?.status === 201 && !acknowledged.has(key)) acknowledged.set(key, reply.body.id);
    return reply;
  };
  const nextKey = () => {
    sent.push(`${id}-write-${sent.length}`);
    return sent.at(-1) ?? "";
  };
  const write = (client: Client) => send(client, nextKey());

  /** Writes on several connections until the returned function is called. */
  const keepWriting = (client: Client, writers = 6) => {
    let going = true;
    const loops = Array.from({ length: writers }, async () => {
      while (going) if ((await write(client))?.status !== 201) await sleep(500);
    });
    return async () => {
      going = false;
      await Promise.all(loops);
    };
  };

  const stored = async (client: Client) => {
    const items: [note: string, id: string][] = [];
    for (let page = 1, more = true; more; page += 1) {
      const body = await client.json(`/api/v1/records/${id}?limit=100&feedback_page=${page}`);
      items.push(...body.feedback.map((item: Json) => [item.note, item.id]));
      more = body.pagination.feedback.has_more;
    }
    return items;
  };

  /** What was acknowledged is there. The rest is then sent again, as a client would, and each is there once. */
  const audit = async (client: Client) => {
    expect(await stored(client)).toEqual(expect.arrayContaining([...acknowledged]));
    const retried = [...sent.filter((key) => !acknowledged.has(key)), ...[...acknowledged.keys()].slice(-5)];
    for (const key of retried) expect((await send(client, key))?.status).toBe(201);
    expect((await stored(client)).sort()).toEqual([...acknowledged].sort());
    const logged = (await everyChange(client)).filter((change) => change.id === id && change.event === "feedback");
    expect(logged).toHaveLength(sent.length);
  };

  const waitForMore = (count: number) => {
    const wanted = acknowledged.size + count;
    return eventually(() => acknowledged.size).toBeGreaterThanOrEqual(wanted);
  };

  return { id, statuses, nextKey, send, write, keepWriting, waitForMore, stored, audit };
}
