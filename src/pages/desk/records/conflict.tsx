import type { JSX } from "hono/jsx/jsx-runtime";
import { markedName } from "../../../model/access/access.ts";
import type { RecordDocument } from "../../../model/records/document.ts";
import type { FieldChange } from "../../../model/records/history.ts";
import { NoticeBox } from "../../parts/notice.tsx";
import { WordDiff } from "../../parts/word-diff.tsx";
import type { FormError } from "../parts/form-error.tsx";

/** Someone published a revision after the one that was being edited. */
export interface Conflict {
  fault: FormError;
  from: number;
  current: RecordDocument;
  changes: FieldChange[];
  /** Whether both changed one place, which the editor's text now holds twice. */
  clashes: boolean;
}

export function ConflictNotice({ conflict }: { conflict: Conflict }): JSX.Element {
  const { from, current, changes, clashes } = conflict;
  return (
    <section aria-label="Conflict">
      <NoticeBox tone="warn" title="Not published yet.">
        {markedName(current.submitted_by)} published revision {current.revision} while you were editing revision {from}.
        Your text is kept, and their changes were added to it.{" "}
        {clashes
          ? "Where you both changed one place, it holds both for you to settle."
          : "Check the result, then publish."}
      </NoticeBox>
      <h2>What they changed</h2>
      <WordDiff changes={changes} />
    </section>
  );
}
