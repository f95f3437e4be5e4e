import type { JSX } from "hono/jsx/jsx-runtime";
import type { ImportPreview } from "../../../model/import/import-preview.ts";
import type { ImportResult } from "../../../model/import/import-result.ts";
import { TextArea, TextField } from "../../parts/forms.tsx";
import { Badge } from "../../parts/notice.tsx";
import { counted } from "../../words.ts";
import { type Desk, DeskForm, Frame } from "../frame.tsx";
import { ChangedSinceDryRun, Checkbox, DryRunThenPublish, SummaryField } from "../parts/controls.tsx";
import { Findings, type ShownFinding } from "../parts/findings.tsx";
import { type FormError, FormErrorNotice } from "../parts/form-error.tsx";
import { ImportReport, PlannedRecords } from "./import-report.tsx";

export type CarriedFile = { name: string; text: string } | { name: string; packed: string };

export interface DryRun {
  files: CarriedFile[];
  /** Stands for the files, and for what publishing them would do. */
  seal?: string;
  summary?: string;
  force: boolean;
  findings: ShownFinding[];
  preview?: ImportPreview;
  fault?: FormError;
  changedSinceDryRun?: boolean;
}

function FileField({ file, index, isRefused }: { file: CarriedFile; index: number; isRefused: boolean }): JSX.Element {
  return (
    <details open={isRefused}>
      <summary>
        {file.name} {isRefused && <Badge tone="bad">Refused</Badge>}
      </summary>
      <input type="hidden" name={`name-${index}`} value={file.name} />
      {"text" in file ? (
        <TextArea label={`Text of ${file.name}`} name={`text-${index}`} value={file.text} rows={12} />
      ) : (
        <input type="hidden" name={`packed-${index}`} value={file.packed} />
      )}
      <Checkbox name={`remove-${index}`}>Remove {file.name} from this upload</Checkbox>
    </details>
  );
}

export function dryRunPage(desk: Desk, dryRun: DryRun): string {
  const { files, seal, summary, force, findings, preview, fault } = dryRun;
  const { created = 0, revised = 0, events = 0, rejected = [] } = preview?.result ?? {};
  const refused = new Set(rejected.map(({ file }) => file));
  const changesSomething = created + revised + events > 0;
  return String(
    <Frame desk={desk} title="Dry run" tab="add">
      <h1>Dry run of {counted(files.length, "file")}</h1>
      <p class="lede">
        Nothing is stored yet.{" "}
        {preview &&
          (changesSomething ? "The counts cover problems and solutions." : "Publishing would change nothing.")}
      </p>
      <FormErrorNotice fault={fault} />
      {dryRun.changedSinceDryRun && <ChangedSinceDryRun />}
      {preview && <ImportReport report={preview.result} />}
      {preview && <PlannedRecords preview={preview} />}
      <DeskForm desk={desk} action="/desk/import" enctype="multipart/form-data" fields={{ seal }}>
        <h2>Correct, replace or remove a file</h2>
        {files.map((file, index) => (
          <FileField file={file} index={index} isRefused={refused.has(file.name)} />
        ))}
        <TextField label="Add files" hint="one with the same name replaces the old" type="file" name="files" multiple />
        <Findings findings={findings} />
        <div class="panel">
          <SummaryField value={summary} />
          {(force || rejected.some(({ code }) => code === "import_conflict")) && (
            <Checkbox name="force" checked={force}>
              Force: replace the revisions that others made after the one that a file names.
            </Checkbox>
          )}
          <DryRunThenPublish
            check="Run it again"
            publish={changesSomething && (rejected.length > 0 ? "Publish what passed" : "Publish")}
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
      <ImportReport report={report} />
    </Frame>,
  );
}
