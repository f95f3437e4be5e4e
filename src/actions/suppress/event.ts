import { Refusal } from "../../model/errors.ts";
import { noteFingerprint } from "../../model/records/fingerprints.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Db } from "../../store/engine/sql.ts";
import {
  type ChangeRow,
  checksStatedBy,
  eraseChecks,
  eraseSummaries,
  eventsWrittenWith,
  findEvent,
} from "../../store/records/event-texts.ts";
import type { Write } from "../write/commit-write.ts";
import { logChange } from "../write/log-change.ts";
import type { Erasure } from "./erasure.ts";

function logErased(write: Write, { record_id: id, kind, revision, number }: ChangeRow, reason: string): void {
  logChange(write, { id, kind, current_revision: revision }, "suppressed", {
    summary: reason,
    other: `event ${number}`,
  });
}

/** The summary of such an event is the relation's type. What someone wrote is its check. */
async function checkErasure(db: Db, event: ChangeRow, reason: string): Promise<Erasure> {
  const stated = await checksStatedBy(db, event);
  if (stated.length === 0) throw new Refusal("not_found", `The relation of event ${event.number} has no check.`);
  const texts = stated.map(({ check }) => check);
  return {
    texts,
    hashes: texts.map(noteFingerprint),
    covers: stated.map(({ number }) => String(number)),
    async apply(write) {
      await eraseChecks(write.tx, event);
      logErased(write, event, reason);
    },
  };
}

/** The note, summary or reason of an entry in a record's history. */
export async function eventErasure(db: Db, record: RecordState, number: number, reason: string): Promise<Erasure> {
  const event = await findEvent(db, record.id, number);
  if (event?.event === "related") return checkErasure(db, event, reason);
  const summary = event?.summary;
  if (!summary || event.event === "unrelated")
    throw new Refusal("not_found", `${record.id} has no event ${number} with a note, summary or reason.`);
  const events = await eventsWrittenWith(db, event);
  return {
    texts: [summary],
    hashes: [noteFingerprint(summary)],
    covers: events.map((one) => String(one.number)),
    async apply(write) {
      await eraseSummaries(write.tx, events, summary);
      for (const one of events) logErased(write, one, reason);
    },
  };
}
