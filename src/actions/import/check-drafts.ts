import { gapsOf } from "../../formats/bug-report/gaps.ts";
import { type ErrorCode, problemDetails, Refusal } from "../../model/errors.ts";
import type { DraftCheck, ListedDraft } from "../../model/import/draft-list.ts";
import { digest } from "../../model/json.ts";
import { quoteFindings } from "../../model/privacy/scan.ts";
import { signaturesOf } from "../../model/records/content.ts";
import { RefusalAtLine, readOneRecord } from "../records/edit-as-text.ts";
import type { RevisionPlan } from "../records/publish.ts";
import type { Services } from "../services.ts";
import type { Caller } from "../write/commit-write.ts";
import { importRecords, type Upload } from "./import-records.ts";
import type { BatchPlan } from "./plan-batch.ts";
import { describeImported, importAsPreviewed } from "./preview-import.ts";

export interface CheckedDrafts<Draft> {
  drafts: (Draft & DraftCheck)[];
  /** The revision at which each stored record was found. */
  found: Map<string, number>;
}

const uploadOf = ({ name, text }: ListedDraft): Upload => ({ name, bytes: Buffer.from(text), format: "markdown" });

export function readDraft({ text }: ListedDraft, requestId: string): Pick<DraftCheck, "record" | "refusal"> {
  try {
    const record = readOneRecord(text);
    if (record.kind !== "problem") throw new Refusal("invalid_input", "A draft starts with its problem.");
    const solutions = (record.children ?? []).map(({ id, title }) => title ?? id);
    const [signature] = signaturesOf(record.data ?? {});
    return { record: { id: record.id, title: record.title ?? record.id, signature, solutions, ...gapsOf(record) } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const line = error instanceof RefusalAtLine ? error.line : undefined;
    return { refusal: { ...problemDetails(error, requestId), line } };
  }
}

/** A dry run of an import in which each draft is a file, so that each passes or is refused alone. */
export async function checkDrafts<Draft extends ListedDraft>(
  services: Services,
  caller: Caller,
  listed: Draft[],
): Promise<CheckedDrafts<Draft>> {
  const read = listed.map((draft) => ({ ...draft, ...readDraft(draft, caller.requestId) }));
  const found = new Map<string, number>();
  const planned: RevisionPlan[] = [];
  const inspect = (batch: BatchPlan): void => {
    for (const [id, revision] of batch.found) found.set(id, revision);
    planned.push(...batch.revisions);
  };
  const uploads = read.filter(({ record }) => record).map(uploadOf);
  const { rejected } = (await importRecords(services, caller, uploads, { dry_run: true, inspect })).reply;
  const drafts: CheckedDrafts<Draft>["drafts"] = [];
  for (const draft of read) {
    const id = draft.record?.id ?? "";
    const rejection = rejected.find(({ file }) => file === draft.name);
    const refusal =
      draft.refusal ??
      (rejection && problemDetails(new Refusal(rejection.code as ErrorCode, rejection.detail), caller.requestId));
    const plans = refusal ? [] : planned.filter((plan) => (plan.problemId ?? plan.id) === id);
    const isPublished = found.has(id);
    const changes: DraftCheck["changes"] = [];
    for (const plan of isPublished ? plans : plans.slice(0, 1)) changes.push(await describeImported(services, plan));
    const replaced = isPublished ? plans.map(({ id, revision, content }) => [id, revision, content]) : [];
    const seal = digest([replaced, quoteFindings(draft.text).map(({ found }) => found)]);
    drafts.push({ ...draft, refusal, isPublished, writes: plans.length > 0, changes, seal });
  }
  return { drafts, found };
}

/** Stops before it replaces a revision that the check did not find. Doing it again changes nothing. */
export async function publishDrafts(
  services: Services,
  caller: Caller,
  { drafts, found }: CheckedDrafts<ListedDraft>,
  summary: string | undefined,
): Promise<void> {
  await importAsPreviewed(services, caller, drafts.map(uploadOf), { summary }, { found });
}
