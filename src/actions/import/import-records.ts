import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { pacerOf } from "../../matching/pacer.ts";
import { authorOf } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { emptyImportResult, type ImportResult, sortByPosition } from "../../model/import/import-result.ts";
import { digest } from "../../model/json.ts";
import { scanValue } from "../../model/privacy/scan.ts";
import { anySuppressed } from "../../store/records/suppression.ts";
import { assertNeverSuppressed, planFingerprints, publish, type RevisionPlan } from "../records/publish.ts";
import { type StatedRelations, stateRelations } from "../records/relate.ts";
import type { Services } from "../services.ts";
import { type Caller, commitWrite, type Write, type WriteResponse } from "../write/commit-write.ts";
import { privacyVerdict } from "../write/privacy-verdict.ts";
import { type CheckedEntry, checkEntries, type EntryPosition, rejection, type Upload } from "./check-entries.ts";
import { importStatus } from "./imported-status.ts";
import { loadKnown } from "./known-records.ts";
import { type PlannedRecord, type Planning, planEntry } from "./plan-entry.ts";
import { ignoredParts, statusKept } from "./warnings.ts";

export interface ImportOptions {
  summary?: string;
  force?: boolean;
  onlyNew?: boolean;
}

interface Run {
  write: Write;
  planning: Planning;
  acceptFindings: boolean;
  checkSuppressed: boolean;
  result: ImportResult;
  /** Solutions whose problem may be in a later slice. Absent once there is no later one. */
  orphans?: CheckedEntry[];
}

/** Plans an entry and, if all of it may land, makes it part of what later entries see. */
async function accept(run: Run, { position, record, findings }: CheckedEntry): Promise<PlannedRecord[]> {
  const { write, planning, result } = run;
  // A secret is judged first, so that no other refusal can quote an id that holds one.
  const judge = (): ReturnType<typeof privacyVerdict> => privacyVerdict(findings, write.actor, run.acceptFindings);
  const planned = await planEntry(planning, record, findings.length === 0).catch((error: unknown) => {
    judge();
    throw error;
  });
  const plans = planned.flatMap(({ plan }) => plan ?? []);
  // Findings in content that is stored already were accepted then. An import that repeats it stores nothing.
  const repeatsStored =
    plans.length === 0 && findings.every(({ pointer }) => !/\/(relations|status_reason)/.test(pointer));
  const { warnings, accepted } = repeatsStored ? { warnings: [], accepted: [] } : judge();
  if (run.checkSuppressed) await assertNeverSuppressed(write.tx, planFingerprints(plans));

  const code = run.acceptFindings ? "finding_accepted" : "private_context";
  for (const { detail } of warnings) result.warnings.push({ ...position, code, detail });
  for (const one of planned) {
    if (one.plan && !one.plan.publicSafe) one.plan.accepted = accepted;
    planning.seen.add(one.after.id);
    planning.known.set(one.after.id, one.after);
    result[!one.plan ? "unchanged" : one.plan.previous ? "revised" : "created"] += 1;
    for (const warning of ignoredParts(one)) result.warnings.push({ ...position, ...warning });
  }
  return planned;
}

async function importChecked(run: Run, entries: CheckedEntry[], summary: string | undefined): Promise<void> {
  const { write, result, planning } = run;
  planning.known = await loadKnown(
    write.tx,
    entries.map(({ record }) => record),
  );
  const landed: (PlannedRecord & { position: EntryPosition })[] = [];
  const pacer = pacerOf(setImmediate);
  // A solution in a file of its own may come before its problem.
  const isSolution = ({ record }: CheckedEntry): number => Number(record.kind === "solution");
  for (const entry of entries.toSorted((a, b) => isSolution(a) - isSolution(b))) {
    if (pacer.due()) await pacer.pause();
    try {
      for (const one of await accept(run, entry)) landed.push({ ...one, position: entry.position });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "unknown_problem" && run.orphans) run.orphans.push(entry);
      else result.rejected.push(rejection(entry.position, error));
    }
  }
  const plans = landed.flatMap(({ plan }): RevisionPlan[] => (plan ? [plan] : []));
  await publish(write, plans, { summary, submittedBy: write.actor.operator_id, byImport: true });
  for (const one of landed) {
    const status = await importStatus(write, one);
    if (status === "changed") result.events += 1;
    if (status === "kept") result.warnings.push({ ...one.position, ...statusKept(one) });
  }
  const statements = landed.flatMap(({ input: { relations }, after }): StatedRelations[] =>
    relations === null || relations?.length ? [{ record: after, relations }] : [],
  );
  result.events += await stateRelations(write, statements);
}

/** Imports the uploads in one transaction. A record that is refused is reported, and the others land. */
export function importRecords(
  services: Services,
  caller: Caller,
  uploads: Upload[],
  { summary, force = false, onlyNew = false }: ImportOptions = {},
): Promise<WriteResponse<ImportResult>> {
  const acceptFindings = Boolean(caller.acceptFindings);
  return commitWrite(services, caller, {
    name: "import",
    role: "editor",
    inputDigest: () => digest([uploads.map(({ bytes }) => hash("sha256", bytes)), summary, force, acceptFindings]),
    async prepare(actor) {
      privacyVerdict(await scanValue({ summary }), actor, acceptFindings);
      const result = emptyImportResult();
      const slices = checkEntries(uploads, result.rejected);
      // Most imports are one slice, which is checked here, before the write takes its lock.
      let slice = await slices.next();
      return async (write) => {
        const planning = {
          tx: write.tx,
          known: new Map(),
          seen: new Set<string>(),
          author: authorOf(write.actor),
          force,
          onlyNew,
        };
        const checkSuppressed = await anySuppressed(write.tx);
        const run = { write, planning, acceptFindings, checkSuppressed, result };
        const orphans: CheckedEntry[] = [];
        for (; !slice.done; slice = await slices.next()) await importChecked({ ...run, orphans }, slice.value, summary);
        if (orphans.length > 0) await importChecked(run, orphans, summary);
        sortByPosition(
          result.rejected,
          uploads.map(({ name }) => name),
        );
        return { reply: result };
      };
    },
  });
}
