import { and, eq, sql } from "drizzle-orm";
import { derivedParts, rebuildQueue } from "../../../db/derived.ts";
import { records, storeState } from "../../../db/schema.ts";
import { r } from "../aliases.ts";
import { readInBatches } from "../engine/cursor.ts";
import type { Db } from "../engine/sql.ts";
import type { DerivedPart } from "./parts.ts";
import { DERIVED_PARTS } from "./parts.ts";

/** A slice holds the write lock, so it is kept short. */
const RECORDS_PER_SLICE = 50;

export type PartProgress = typeof derivedParts.$inferSelect;

export function readProgress(db: Db): Promise<PartProgress[]> {
  return db.select().from(derivedParts);
}

async function enqueue(tx: Db, part: DerivedPart): Promise<void> {
  const { name, remaining, total } = derivedParts;
  const queued = tx.$with("queued", {}).as(sql`
    insert into ${rebuildQueue} select ${part.name}, ${r.id} from ${records} r where ${part.records}
    on conflict do nothing returning 1`);
  await tx
    .with(queued)
    .update(derivedParts)
    .set({
      remaining: sql`${remaining} + added`,
      total: sql`case when ${remaining} = 0 then 0 else ${total} end + added`,
    })
    .from(sql`(select count(*) from queued) one(added)`)
    .where(eq(name, part.name));
}

/** The parts whose stored rows an older release made. */
export function outdatedParts(progress: PartProgress[]): DerivedPart[] {
  const stored = new Map(progress.map(({ name, version }) => [name, version]));
  return DERIVED_PARTS.filter(({ name, version }) => version > (stored.get(name) ?? 0));
}

/** Queues every record of each outdated part. The caller holds the counter. */
export async function queueOutdatedParts(tx: Db): Promise<void> {
  for (const part of outdatedParts(await readProgress(tx))) {
    const { name, version } = part;
    await tx
      .insert(derivedParts)
      .values({ name, version })
      .onConflictDoUpdate({ target: derivedParts.name, set: { version } });
    await enqueue(tx, part);
  }
}

/** The parts that this release should work on now, in order, each with its progress. */
export function unfinishedParts(progress: PartProgress[]): (DerivedPart & PartProgress)[] {
  return DERIVED_PARTS.flatMap((part) => {
    const stored = progress.find(({ name, version }) => name === part.name && version === part.version);
    return stored?.remaining ? [{ ...part, ...stored }] : [];
  });
}

/** Rebuilds some records of the first unfinished part, and says whether there was one. The caller holds the counter. */
export async function rebuildSlice(tx: Db): Promise<boolean> {
  const [part] = unfinishedParts(await readProgress(tx));
  if (!part) return false;
  const [id, ofPart] = [rebuildQueue.record_id, eq(rebuildQueue.part, part.name)];
  const first = tx.select({ id }).from(rebuildQueue).where(ofPart).orderBy(id).limit(RECORDS_PER_SLICE);
  const taken = await tx
    .delete(rebuildQueue)
    .where(and(ofPart, sql`${id} = any(array(${first}))`))
    .returning();
  await part.rebuild(
    tx,
    taken.map(({ record_id }) => record_id),
  );
  const remaining = taken.length < RECORDS_PER_SLICE ? 0 : part.remaining - taken.length;
  await tx.update(derivedParts).set({ remaining }).where(eq(derivedParts.name, part.name));
  await tx.update(storeState).set({ rebuilt_slices: sql`${storeState.rebuilt_slices} + 1` });
  return true;
}

/** For a restore, which is one transaction. In it, a queue would be searched past every row that it ever held. */
export async function rebuildEverything(tx: Db): Promise<void> {
  for (const part of DERIVED_PARTS) {
    const from = sql`${records} r where ${part.records} order by ${r.id}`;
    for await (const batch of readInBatches(tx, { id: r.id }, from, part.restoredAtOnce ?? RECORDS_PER_SLICE)) {
      const ids = batch.map(({ id }) => id);
      if (ids.length > 0) await part.rebuild(tx, ids);
    }
  }
}
