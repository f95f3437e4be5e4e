import { sql } from "drizzle-orm";
import { productCounts, searchTermCounts } from "../../../db/derived.ts";
import { productKey } from "../../model/assessment/products.ts";
import { bare, excluded, names, qualified } from "../engine/fields.ts";
import { type Db, isAnyOf, jsonBatches } from "../engine/sql.ts";

const MOST_TERMS_HELD = 100_000;

/** By name, how many more documents have it than before. */
type Changes = Map<string, number>;

/** Only counts that differ are written. */
async function saveTermCounts(tx: Db, changes: Changes): Promise<void> {
  for (const [term, change] of changes) if (change === 0) changes.delete(term);
  if (changes.size === 0) return;
  const [terms, counts] = [[...changes.keys()].join(" "), [...changes.values()].join(" ")];
  const { term, documents } = searchTermCounts;
  const changed = tx.$with("changed", {}).as(sql`
    insert into ${searchTermCounts} select * from unnest(string_to_array(${terms}, ' '), string_to_array(${counts}, ' ')::int[])
    on conflict (${names(term)}) do update set ${names(documents)} = ${documents} + ${excluded(documents)} returning *`);
  const unused = await tx
    .with(changed)
    .select(qualified({ term }))
    .from(sql`changed ${searchTermCounts}`)
    .where(sql`${documents} <= 0`);
  const unusedTerms = unused.map((row) => row.term);
  // A word that no record holds any more may be one that an admin erases next.
  if (unused.length > 0) await tx.delete(searchTermCounts).where(isAnyOf(term, unusedTerms));
}

/** A count that stays is written too, since a release may give its product another key. */
async function saveProductCounts(tx: Db, changes: Changes): Promise<void> {
  const rows = [...changes].map(([name, problems]) => ({ name, key: name ? productKey(name) : null, problems }));
  const { name, key, problems } = bare(productCounts);
  for (const batch of jsonBatches(rows))
    await tx.execute(sql`
      insert into ${productCounts} select * from json_populate_recordset(null::${productCounts}, ${batch})
      on conflict (${name}) do update set ${key} = excluded.${key}, ${problems} = ${productCounts.problems} + excluded.${problems}`);
}

/**
 * Gathers what documents add to the counts of terms and products. Each write of a row slows the next one in the same
 * transaction, since Postgres cannot yet drop the versions between, and a common term is in every batch.
 */
export class SearchCounts {
  private readonly terms: Changes = new Map();
  private readonly products: Changes = new Map();

  get isFull(): boolean {
    return this.terms.size >= MOST_TERMS_HELD;
  }

  add(product: string, terms: string[], change: 1 | -1): void {
    this.products.set(product, (this.products.get(product) ?? 0) + change);
    for (const term of terms) this.terms.set(term, (this.terms.get(term) ?? 0) + change);
  }

  async save(tx: Db): Promise<void> {
    await saveTermCounts(tx, this.terms);
    await saveProductCounts(tx, this.products);
    this.terms.clear();
    this.products.clear();
  }
}
