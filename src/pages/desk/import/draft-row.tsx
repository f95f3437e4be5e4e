import type { JSX } from "hono/jsx/jsx-runtime";
import type { DraftCheck, ListedDraft } from "../../../model/import/draft-list.ts";
import { shorten } from "../../../model/text.ts";
import { TextArea } from "../../parts/forms.tsx";
import { Badge, NoticeBox } from "../../parts/notice.tsx";
import { Meta } from "../../parts/text.tsx";
import { deskPath } from "../frame.tsx";
import { Checkbox } from "../parts/controls.tsx";
import { Findings, type ShownFinding } from "../parts/findings.tsx";
import { FormErrorNotice } from "../parts/form-error.tsx";
import { Duplicates } from "../parts/preview.tsx";
import { RecordChange } from "./import-report.tsx";

export type ShownDraft = ListedDraft & DraftCheck & { isTicked: boolean };

interface RowProps {
  draft: ShownDraft;
  index: number;
  findings: ShownFinding[];
  /** An earlier draft of the list with the same error. */
  twin?: ShownDraft;
  deadline: number;
}

function AlreadyPublished({ draft: { record, changes }, deadline }: RowProps): JSX.Element {
  return (
    <>
      <NoticeBox tone="info" title="Already published.">
        <a href={deskPath(record?.id ?? "")} target="_blank" rel="noopener">
          See the record
        </a>
        .{changes.length > 0 && " This draft differs from it. Tick it to revise the record."}
      </NoticeBox>
      {changes.length > 0 && (
        <details>
          <summary>What publishing changes</summary>
          <ul class="rows">
            {changes.map((change) => (
              <RecordChange record={change} deadline={deadline} />
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Correction({ draft, index }: RowProps): JSX.Element {
  const { name, text, remarks, record, refusal, seal } = draft;
  const notes = [...(record?.missing ?? []), ...remarks];
  return (
    <details open={Boolean(refusal)}>
      <summary>Read and correct</summary>
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      )}
      <TextArea label={`Text of ${name}`} name={`text-${index}`} value={text} rows={18} />
      <input type="hidden" name={`name-${index}`} value={name} />
      <input type="hidden" name={`remarks-${index}`} value={remarks.join("\n")} />
      <input type="hidden" name={`seal-${index}`} value={seal} />
    </details>
  );
}

export function DraftRow(props: RowProps): JSX.Element {
  const { draft, index, findings, twin } = props;
  const { name, text, record, refusal, isPublished, isTicked, changes } = draft;
  return (
    <li>
      <Checkbox name={`tick-${index}`} checked={isTicked}>
        <strong>{record?.title ?? name}</strong>{" "}
        {record?.lacks.map((part) => [<Badge tone="warn">No {part}</Badge>, " "])}
      </Checkbox>
      {record?.signature && <samp class="snippet">{shorten(record.signature, 200)}</samp>}
      <Meta items={[...(record?.solutions.map((title) => `Fix: ${title}`) ?? []), record && name]} />
      <FormErrorNotice fault={refusal} text={text} />
      {isPublished ? <AlreadyPublished {...props} /> : <Duplicates duplicates={changes[0]?.duplicates ?? []} />}
      {twin && !isPublished && <NoticeBox tone="warn">The draft “{twin.record?.title}” has the same error.</NoticeBox>}
      <Findings findings={findings} />
      <Correction {...props} />
    </li>
  );
}
