import type { JSX } from "hono/jsx/jsx-runtime";
import type { ImportNote, ImportResult } from "../../model/import/import-result.ts";
import { TextArea } from "../parts/forms.tsx";
import { Meta } from "../parts/text.tsx";
import { counted, formatNumber } from "../words.ts";
import { AcceptFindings, ChangedSinceDryRun, Checkbox, DryRunThenPublish, SummaryField } from "./controls.tsx";
import { type FormError, FormErrorNotice } from "./form-error.tsx";
import { type Desk, DeskForm, Frame } from "./frame.tsx";

export type CarriedFile = { name: string; text: string } | { name: string; packed: string };

interface DryRun {
  files: CarriedFile[];
  /** Stands for the files and options that were tried. */
  seal: string;
  summary?: string;
  accept: boolean;
  force: boolean;
  report?: ImportResult;
  fault?: FormError;
  changedSinceDryRun?: boolean;
}

const MOST_NOTES = 200;
const FINDINGS = ["likely_secret", "private_context"];

function Notes({ heading, notes }: { heading: string; notes: ImportNote[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <>
      <h2>{heading}</h2>
      <ul class="rows">
        {notes.slice(0, MOST_NOTES).map(({ file, line, id, code, detail }) => (
          <li>
            {detail}
            <Meta items={[`${file}, line ${line}`, id && <code>{id}</code>, code]} />
          </li>
        ))}
        {notes.length > MOST_NOTES && <li>And {formatNumber(notes.length - MOST_NOTES)} more.</li>}
      </ul>
    </>
  );
}

function Report({ report }: { report: ImportResult }): JSX.Element {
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

function FileField({ file, index, open }: { file: CarriedFile; index: number; open: boolean }): JSX.Element {
  return (
    <>
      <input type="hidden" name={`name-${index}`} value={file.name} />
      {"text" in file ? (
        <details open={open}>
          <summary>{file.name}</summary>
          <TextArea label={`Text of ${file.name}`} name={`text-${index}`} value={file.text} rows={16} />
        </details>
      ) : (
        <input type="hidden" name={`packed-${index}`} value={file.packed} />
      )}
    </>
  );
}

export function dryRunPage(desk: Desk, dryRun: DryRun): string {
  const { files, seal, summary, accept, force, report, fault } = dryRun;
  const notes = [...(report?.rejected ?? []), ...(report?.warnings ?? [])];
  const has = (...codes: string[]): boolean => [...notes, fault].some((note) => note && codes.includes(note.code));
  const changesSomething = report && report.created + report.revised + report.events > 0;
  return String(
    <Frame desk={desk} title="Dry run" tab="add">
      <h1>Dry run of {counted(files.length, "file")}</h1>
      <p class="lede">
        Nothing is stored yet.{" "}
        {report && (changesSomething ? "The counts cover problems and solutions." : "Publishing would change nothing.")}
      </p>
      <FormErrorNotice fault={fault} />
      {dryRun.changedSinceDryRun && <ChangedSinceDryRun />}
      {report && <Report report={report} />}
      <DeskForm desk={desk} action="/desk/import" fields={{ seal }}>
        {files.some((file) => "text" in file) && <h2>Correct a file</h2>}
        {files.map((file, index) => (
          <FileField file={file} index={index} open={notes.some((note) => note.file === file.name)} />
        ))}
        <div class="panel">
          <SummaryField value={summary} />
          {(accept || has(...FINDINGS)) && <AcceptFindings checked={accept} />}
          {(force || has("import_conflict")) && (
            <Checkbox name="force" checked={force}>
              Force: replace the revisions that others made after the one that a file names.
            </Checkbox>
          )}
          <DryRunThenPublish
            check="Run it again"
            publish={changesSomething && (report.rejected.length > 0 ? "Publish what passed" : "Publish")}
          />
        </div>
      </DeskForm>
    </Frame>,
  );
}

export function importedPage(desk: Desk, report: ImportResult): string {
  return String(
    <Frame desk={desk} title="Published" tab="add">
      <h1>Published</h1>
      <p class="lede">
        <a href="/desk/records">See the records</a>, or <a href="/desk/add">add more</a>.
      </p>
      <Report report={report} />
    </Frame>,
  );
}
