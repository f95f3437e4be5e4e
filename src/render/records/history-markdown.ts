import { createTwoFilesPatch } from "diff";
import { markedName } from "../../model/access/access.ts";
import { fenced } from "../../model/pack/blocks.ts";
import type { Diff, FieldChange, History, HistoryEntry } from "../../model/records/history.ts";
import { withoutControls } from "../plain-text.ts";

const MOST_EDITS = 2000;

function entryText(entry: HistoryEntry): string {
  const { at, event, revision, other, by, summary, suppressed, accepted_findings } = entry;
  return [
    `${at} ${event}${other ? ` ${other}` : ""}, revision ${revision}${suppressed ? " [suppressed]" : ""}, by ${markedName(by)}`,
    ...(entry.approved_by ? [`Approved by ${entry.approved_by.operator_name}.`] : []),
    ...(summary ? [summary] : []),
    ...(entry.evidence_kept ? ["The steps were only reworded, so the evidence was kept."] : []),
    ...accepted_findings.map((finding) => `Accepted finding: ${finding}`),
  ]
    .join("\n")
    .replaceAll("\n", "\n    ");
}

export function historyMarkdown({ id, history, pagination }: History): string {
  const entries = fenced(withoutControls(history.map(entryText).join("\n")), "record");
  const next = pagination.next ? `\nNext page: ${pagination.next}\n` : "";
  return `# History of ${id}\n\n${pagination.total} events, oldest first.\n\n${entries}\n${next}`;
}

/** Two texts with little in common take quadratic time to compare, so those are shown whole. */
function patch({ field, from, to }: FieldChange): string {
  const options = { maxEditLength: MOST_EDITS };
  const lines = createTwoFilesPatch(field, field, `${from}\n`, `${to}\n`, undefined, undefined, options);
  return lines?.slice(lines.indexOf("@@")).trimEnd() ?? `${from.replace(/^/gm, "-")}\n${to.replace(/^/gm, "+")}`;
}

export function diffMarkdown({ id, from, to, changes }: Diff): string {
  const fields = changes.map((change) => `## ${change.field}\n\n${fenced(withoutControls(patch(change)), "diff")}\n`);
  return [`# ${id}: revision ${from} to ${to}\n`, ...(fields.length > 0 ? fields : ["Nothing differs.\n"])].join("\n");
}
