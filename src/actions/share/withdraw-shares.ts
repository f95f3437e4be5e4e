import { OPERATIONS } from "../../api/operations.ts";
import { Refusal } from "../../model/errors.ts";
import type { RecordState } from "../../model/records/stored.ts";
import { saveDecision } from "../../store/review/proposals.ts";
import { sharedSince } from "../../store/share/shares.ts";
import type { WordingRow } from "../../store/share/wordings.ts";
import { deleteWording } from "../../store/share/wordings.ts";
import { requireToken } from "../access/tokens.ts";
import { changed, setStatus } from "../records/set-status.ts";
import type { Write } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { logChange } from "../write/log-change.ts";
import { requireRecord } from "../write/require-record.ts";

export async function dropWording(write: Write, problem: RecordState, id: string): Promise<WordingRow> {
  const gone = await deleteWording(write.tx, problem.id, id);
  if (!gone) throw new Refusal("not_found", `${problem.id} has no wording with this id.`);
  logChange(write, problem, "wording_removed");
  return gone;
}

export const removeWording = defineWrite(OPERATIONS.removeWording, {
  name: "remove_wording",
  async run(write, wording, id) {
    const problem = await requireRecord(write.tx, id, "problem");
    await dropWording(write, problem, wording.id);
    return changed(write, problem);
  },
});

export const withdrawShares = defineWrite(OPERATIONS.withdrawShares, {
  name: "withdraw_shares",
  async run(write, { since, reason = "An admin withdrew what its token had shared." }, id) {
    const { tx, now, actor } = write;
    await requireToken(write, id);
    const { records, wordings, proposals } = await sharedSince(tx, id, new Date(since).toISOString());
    const withdrawn = {
      status: "withdrawn",
      status_reason: reason,
      superseded_by: null,
      status_by_editor: true,
    } as const;
    for (const record of records) await setStatus(write, record, withdrawn);
    for (const wording of wordings) await dropWording(write, await requireRecord(tx, wording.problem_id), wording.id);
    for (const proposal of proposals) {
      await saveDecision(tx, proposal.id, {
        state: "rejected",
        reason,
        decided_at: now,
        decided_by: actor.operator_id,
      });
    }
    return {
      reply: { withdrawn: records.map((record) => record.id), wordings: wordings.length, proposals: proposals.length },
    };
  },
});
