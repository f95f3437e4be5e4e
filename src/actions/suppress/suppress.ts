import { OPERATIONS } from "../../api/operations.ts";
import { noteFingerprint } from "../../model/records/fingerprints.ts";
import type { Db } from "../../store/engine/sql.ts";
import { deleteMiss } from "../../store/insights/misses.ts";
import { requireMiss } from "../insights/misses.ts";
import { changed } from "../records/set-status.ts";
import { defineWrite } from "../write/define-write.ts";
import { requireRecord } from "../write/require-record.ts";
import { type Erasure, erase, withCopies } from "./erasure.ts";
import { eventErasure } from "./event.ts";
import { itemErasure } from "./item.ts";
import { proposalErasure } from "./proposal.ts";
import { revisionErasure } from "./revision.ts";

interface Named {
  revision?: number;
  item?: string;
  event?: number;
  reason: string;
}

async function erasureIn(db: Db, id: string, { revision, item, event = 0, reason }: Named): Promise<Erasure> {
  const record = await requireRecord(db, id);
  if (revision !== undefined) return revisionErasure(db, record, revision, reason);
  return item === undefined ? eventErasure(db, record, event, reason) : itemErasure(db, record, item, reason);
}

export const suppress = defineWrite(OPERATIONS.suppress, {
  name: "suppress",
  plan: async ({ store: { db } }, named, id) => withCopies(db, await erasureIn(db, id, named)),
  async run(write, _named, id, erasure) {
    const copies = await erase(write, erasure);
    return { reply: { ...changed(write, await requireRecord(write.tx, id)).reply, ...copies } };
  },
});

export const suppressProposal = defineWrite(OPERATIONS.suppressProposal, {
  name: "suppress_proposal",
  plan: async ({ store: { db } }, { reason }, id) => withCopies(db, await proposalErasure(db, id, reason)),
  run: async (write, _input, id, erasure) => ({
    reply: { id, ...(await erase(write, erasure)) },
    effect: [{ event: "suppressed", id }],
  }),
});

export const suppressMiss = defineWrite(OPERATIONS.suppressMiss, {
  name: "suppress_miss",
  async plan(services, _input, id) {
    const { signature } = await requireMiss(services, id);
    const erasure = { texts: [signature], hashes: [noteFingerprint(signature)], covers: [id] };
    return withCopies(services.store.db, { ...erasure, apply: ({ tx }) => deleteMiss(tx, id) });
  },
  run: async (write, _input, id, erasure) => ({
    reply: { id, ...(await erase(write, erasure)) },
    effect: [{ event: "suppressed", id }],
  }),
});
