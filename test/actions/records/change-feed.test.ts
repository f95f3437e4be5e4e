import { expect, test } from "vitest";
import { problem } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";
import { ENGINE } from "../../support/stores.ts";

test("the feed gives each change once, in order, and then waits at its end", async () => {
  const server = await startServer();
  const one = problem();
  await server.import(one);
  await server.import({ ...one, title: "Edited" });
  await server.admin(`records/${one.id}/suppress`, { revision: 1, reason: "Private" });
  await server.admin(`records/${one.id}/withdraw`, { reason: "Wrong" });
  const first = await server.json("/api/v1/changes?limit=3");
  const second = await server.json(`/api/v1/changes?after=${first.next}`);
  const events = [...first.changes, ...second.changes].map(({ event, revision }) => `${event} ${revision}`);
  expect(events).toEqual(["created 1", "revised 2", "suppressed 1", "withdrawn 2"]);
  expect(await server.json(`/api/v1/changes?after=${second.next}`)).toEqual({
    changes: [],
    next: second.next,
    has_more: false,
  });
  expect((await server.json("/api/v1/changes?after=7")).code).toBe("invalid_cursor");
});

test.runIf(ENGINE === "postgres")(
  "a reader misses nothing while long and short writes race on three nodes",
  async () => {
    const first = await startServer();
    const nodes = [first, await startServer({}, first.store), await startServer({}, first.store)];
    const written: string[] = [];
    let writing = true;
    const writers = nodes.flatMap((node) =>
      [1, 25].map(async (size) => {
        for (let round = 0; round < 6; round += 1) {
          const batch = Array.from({ length: size }, () => problem());
          await node.import(batch);
          written.push(...batch.map(({ id }) => id));
        }
      }),
    );
    const done = Promise.all(writers).finally(() => {
      writing = false;
    });
    const read: string[] = [];
    for (let after = "", last = false; !last; ) {
      const wasWriting = writing;
      const page = await first.json(`/api/v1/changes?after=${after}`);
      read.push(...page.changes.map(({ id }) => id));
      after = page.next;
      last = !wasWriting && !page.has_more;
    }
    await done;
    expect(read.toSorted()).toEqual(written.toSorted());
  },
);
