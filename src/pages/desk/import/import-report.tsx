import type { JSX } from "hono/jsx/jsx-runtime";
import type { ImportedChange, ImportPreview } from "../../../model/import/import-preview.ts";
import type { ImportNote, ImportResult } from "../../../model/import/import-result.ts";
import { Meta } from "../../parts/text.tsx";
import { diffDeadline, WordDiff } from "../../parts/word-diff.tsx";
import { counted, formatNumber, label } from "../../words.ts";
import { deskPath } from "../frame.tsx";
import { plainWords } from "../parts/plain-words.ts";
import { ContentWarnings, EvidenceNotice } from "../parts/planned-change.tsx";
import { Duplicates } from "../parts/preview.tsx";

const MOST_NOTES = 200;

function Notes({ heading, notes }: { heading: string; notes: ImportNote[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul class="rows">
        {notes.slice(0, MOST_NOTES).map(({ file, line, id, detail }) => (
          <li>
            {plainWords(detail)}
            <Meta items={[`${file}, line ${line}`, id && <code>{id}</code>]} />
          </li>
        ))}
        {notes.length > MOST_NOTES && <li>And {formatNumber(notes.length - MOST_NOTES)} more.</li>}
      </ul>
    </>
  );
}

export function ImportReport({ report }: { report: ImportResult }): JSX.Element {
  const { created, revised, unchanged, events, rejected, warnings } = report;
  const counts = { New: created, Revised: revised, Unchanged: unchanged, Refused: rejected.length };
  return (
    <>
      <dl class="counts">
        {Object.entries(counts).map(([name, count]) => (
          <div>
            <dt>{name}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
      {events > 0 && <p class="meta">Also {counted(events, "change")} of status or relations.</p>}
      <Notes heading="Refused" notes={rejected} />
      <Notes heading="Warnings" notes={warnings} />
    </>
  );
}

export function RecordChange({ record, deadline }: { record: ImportedChange; deadline: number }): JSX.Element {
  const { id, kind, title, revision, isNew } = record;
  return (
    <li>
      {isNew ? (
        <strong>{title}</strong>
      ) : (
        <a href={deskPath(id)} target="_blank" rel="noopener">
          {title}
        </a>
      )}
      <Meta items={[label(kind), <code>{id}</code>, !isNew && `Revision ${revision}`]} />
      <Duplicates duplicates={record.duplicates} />
      <EvidenceNotice evidence={record.evidence} />
      <ContentWarnings warnings={record.warnings} />
      <WordDiff changes={record.changes} deadline={deadline} />
    </li>
  );
}

/** Each record that publishing would write. */
export function PlannedRecords({ preview: { records, statuses, result } }: { preview: ImportPreview }): JSX.Element {
  const deadline = diffDeadline();
  const lists = [
    ["It would revise", result.revised, records.filter(({ isNew }) => !isNew)],
    ["It would create", result.created, records.filter(({ isNew }) => isNew)],
  ] as const;
  return (
    <>
      {lists.map(
        ([heading, total, listed]) =>
          total > 0 && (
            <section aria-label={heading}>
              <h2>{heading}</h2>
              <ul class="rows">
                {listed.map((record) => (
                  <RecordChange record={record} deadline={deadline} />
                ))}
                {total > listed.length && <li>And {formatNumber(total - listed.length)} more.</li>}
              </ul>
            </section>
          ),
      )}
      {statuses.length > 0 && <h2>It would change the status of</h2>}
      <ul class="rows">
        {statuses.map(({ id, title, status }) => (
          <li>
            {title}
            <Meta items={[<code>{id}</code>, `Then ${status}`]} />
          </li>
        ))}
      </ul>
    </>
  );
}
