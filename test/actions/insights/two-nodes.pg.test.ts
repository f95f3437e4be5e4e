import { expect, test } from "vitest";
import { startServer } from "../../support/server.ts";

test("counts and misses add up across nodes that save at the same time", async () => {
  const settings = { CASEBOOK_KEEP_MISSES: "true" };
  const first = await startServer(settings);
  const nodes = [first, await startServer(settings, first.store)];
  const errors = ["auger", "nozzle", "hopper"].map((part) => `pugmill: error: the ${part} has seized (PUG7001)`);
  for (let round = 0; round < 5; round++) {
    await Promise.all(
      nodes.map(async (node, at) => {
        for (const text of at ? errors : errors.toReversed()) await node.lookup(text);
        await node.client.getUsage({});
      }),
    );
  }
  for (const { client } of nodes) {
    expect((await client.getUsage({})).lookups.none).toBe(30);
    expect((await client.listMisses({})).results.map(({ count }) => count)).toEqual([10, 10, 10]);
  }
});
