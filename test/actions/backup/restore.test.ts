import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { problem } from "../../support/builders.ts";
import { rows } from "../../support/rows.ts";
import { startServer } from "../../support/server.ts";

const [source, target] = [await startServer(), await startServer()];
const products = ["Kiln", "Pug Mill", null];
await source.import(
  Array.from({ length: 120 }, (_, at) => problem({ title: `Glaze ${at} cracks`, product: products[at % 3] })),
);
await target.client.restoreStore(await new Response(await source.client.exportStore()).text());

test.each(["search_terms", "product_counts"])("a restore of many problems fills %s in one write", async (table) => {
  const all = sql.raw(`select * from ${table} order by 1`);
  expect(await rows(target.db, all)).toEqual(await rows(source.db, all));
  // Within a transaction, each further write of a row takes longer than the one before.
  expect(await rows(target.db, sql.raw(`select distinct cmin::text from ${table}`))).toHaveLength(1);
});
