import { describeBytes, LIMITS } from "../../model/limits.ts";
import { Button, TextArea, TextField } from "../parts/forms.tsx";
import { type FormError, FormErrorNotice } from "./form-error.tsx";
import { type Desk, DeskForm, Frame } from "./frame.tsx";

const WITH_FILES = { class: "panel", enctype: "multipart/form-data" } as const;

export function addPage(desk: Desk, { report, fault }: { report?: string; fault?: FormError }): string {
  return String(
    <Frame desk={desk} title="Add records" tab="add">
      <h1>Add records</h1>
      <p class="lede">Bring what you have. You see a dry run before anything is published.</p>
      <FormErrorNotice fault={fault} />
      <h2>From a bug report</h2>
      <DeskForm desk={desk} action="/desk/draft" {...WITH_FILES}>
        <TextArea
          label="Bug report"
          hint="plain text, a saved page, an issue form, or the JSON of gh issue view"
          name="text"
          value={report}
          rows={8}
        />
        <div class="fields">
          <TextField label="Or its file" type="file" name="report" />
          <Button>Make a draft</Button>
        </div>
      </DeskForm>
      <h2>From files</h2>
      <DeskForm desk={desk} action="/desk/import" {...WITH_FILES}>
        <div class="fields">
          <TextField
            label="Record files"
            hint={`JSON, NDJSON, Markdown or deadends.dev; ${describeBytes(LIMITS.importRequestBytes)} in all`}
            type="file"
            name="files"
            multiple
            required
          />
          <Button>See the dry run</Button>
        </div>
      </DeskForm>
      <h2>From nothing</h2>
      <p>
        <a href="/desk/new">Start from the blank template</a>, which has a problem and one solution.
      </p>
    </Frame>,
  );
}
