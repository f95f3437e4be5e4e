import { Refusal } from "../../model/errors.ts";
import type { ImportedChange, ImportPreview } from "../../model/import/import-preview.ts";
import type { ImportResult } from "../../model/import/import-result.ts";
import { digest } from "../../model/json.ts";
import { describeChange } from "../records/preview.ts";
import type { RevisionPlan } from "../records/publish.ts";
import type { Services } from "../services.ts";
import type { Caller, WriteResponse } from "../write/commit-write.ts";
import { importRecords, type Upload } from "./import-records.ts";
import type { BatchPlan, ImportOptions } from "./plan-batch.ts";

/** Of new records, of revised ones and of changes of status, each. */
const MOST_LISTED = 200;

function markOf({ revisions, statuses, relations }: BatchPlan): string {
  return digest([
    revisions.map(({ id, problemId, revision, content }) => [id, problemId, revision, digest(content)]),
    statuses.map(({ record, next }) => [record.id, record.status, next]),
    relations.map(({ from_id, to_id, type, check }) => [from_id, to_id, type, check]),
  ]);
}

export async function describeImported(services: Services, plan: RevisionPlan): Promise<ImportedChange> {
  const { id, kind, revision, content, previous } = plan;
  return { id, kind, revision, title: content.title, isNew: !previous, ...(await describeChange(services, plan)) };
}

/** A dry run that names what it would write, the revised records first. */
export async function previewImport(
  services: Services,
  caller: Caller,
  uploads: Upload[],
  options: ImportOptions,
): Promise<ImportPreview> {
  const [revised, created]: [RevisionPlan[], RevisionPlan[]] = [[], []];
  const statuses: ImportPreview["statuses"] = [];
  const found = new Map<string, number>();
  const marks: string[] = [];
  const inspect = (batch: BatchPlan): void => {
    marks.push(markOf(batch));
    for (const [id, revision] of batch.found) found.set(id, revision);
    for (const plan of batch.revisions) {
      const list = plan.previous ? revised : created;
      if (list.length < MOST_LISTED) list.push(plan);
    }
    for (const { record, next } of batch.statuses.slice(0, MOST_LISTED - statuses.length)) {
      statuses.push({ id: record.id, title: record.content.title, status: next.status });
    }
  };
  const { reply: result } = await importRecords(services, caller, uploads, { ...options, dry_run: true, inspect });
  const records: ImportedChange[] = [];
  for (const plan of [...revised, ...created]) records.push(await describeImported(services, plan));
  return { result, records, statuses, found, mark: digest(marks) };
}

/** Imports, but stops before a batch that would replace a revision which the preview did not see. */
export function importAsPreviewed(
  services: Services,
  caller: Caller,
  uploads: Upload[],
  options: ImportOptions,
  preview: Pick<ImportPreview, "found">,
): Promise<WriteResponse<ImportResult>> {
  const expected = new Map(preview.found);
  const inspect = ({ revisions, found, result }: BatchPlan): void => {
    const stale = result.rejected.filter(({ code }) => code === "import_conflict");
    const ids = [...revisions, ...stale].map(({ id }) => id ?? "");
    const moved = ids.find((id) => found.has(id) && found.get(id) !== expected.get(id));
    if (moved) throw new Refusal("import_conflict", `${moved} was revised after the dry run.`);
    // A later batch may revise these again.
    for (const { id, revision } of revisions) expected.set(id, revision);
  };
  return importRecords(services, caller, uploads, { ...options, inspect });
}
