import type { JSX } from "hono/jsx/jsx-runtime";
import type { FieldError } from "../../model/errors.ts";
import type { RecordView } from "../../model/records/document.ts";
import type { FieldChange } from "../../model/records/history.ts";
import type { Duplicate } from "../../model/review/proposal.ts";
import { NoticeBox } from "../parts/notice.tsx";
import { RecordArticle } from "../record/article.tsx";
import { deskPath } from "./frame.tsx";

/** What publishing one record would do. */
export interface DryRunResult {
  view: RecordView;
  /** Empty for a new record. */
  changes: FieldChange[];
  duplicates: Duplicate[];
  warnings: FieldError[];
  /** Stands for the text that was tried. */
  seal: string;
}

export const LIKENESS: Record<Duplicate["reason"], string> = {
  signature: "the same error",
  similar: "a similar error",
  title: "a similar title",
};

/** The links open in a new tab, so that a text in progress stays. */
export function Duplicates({ duplicates }: { duplicates: Duplicate[] }): JSX.Element | null {
  if (duplicates.length === 0) return null;
  return (
    <NoticeBox tone="warn" title="Likely duplicates">
      <ul>
        {duplicates.map(({ id, title, reason }) => (
          <li>
            <a href={deskPath(id)} target="_blank" rel="noopener">
              {title}
            </a>{" "}
            has {LIKENESS[reason]}.
          </li>
        ))}
      </ul>
    </NoticeBox>
  );
}

export function Preview({ view }: { view: RecordView }): JSX.Element {
  return (
    <section class="preview" aria-label="Preview">
      <p class="eyebrow">Preview · not published</p>
      <RecordArticle view={view} preview />
    </section>
  );
}
