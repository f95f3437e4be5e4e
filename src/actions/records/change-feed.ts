import { Refusal } from "../../model/errors.ts";
import type { ChangeFeed } from "../../model/records/history.ts";
import { changesAfter, readState } from "../../store/records/changes.ts";
import type { Services } from "../services.ts";

/** A cursor is the store's epoch and a change number. A restore changes the epoch. */
function numberIn(cursor: string, epoch: string): number {
  const [, theirs, number] = /^([0-9a-f]{12})-(\d{1,15})$/.exec(cursor) ?? [];
  if (!number) throw new Refusal("invalid_cursor", "`after` is not a cursor of this feed.");
  if (theirs !== epoch)
    throw new Refusal("cursor_expired", "The cursor is from before a restore, or from another store.");
  return Number(number);
}

export async function readChanges(
  { store: { db } }: Services,
  after: string | undefined,
  limit: number,
): Promise<ChangeFeed> {
  const { epoch } = await readState(db);
  const start = after ? numberIn(after, epoch) : 0;
  const found = await changesAfter(db, start, limit + 1);
  const changes = found.slice(0, limit).map(({ number, record_id, kind, revision, event, at }) => ({
    cursor: `${epoch}-${number}`,
    id: record_id,
    kind,
    revision,
    event,
    at,
  }));
  return { changes, next: changes.at(-1)?.cursor ?? `${epoch}-${start}`, has_more: found.length > limit };
}
