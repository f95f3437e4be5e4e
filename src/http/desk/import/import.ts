import { z } from "zod";
import { hasReceipt } from "../../../actions/access/receipts.ts";
import { importAsPreviewed, previewImport } from "../../../actions/import/preview-import.ts";
import { formatOfName } from "../../../formats/entries.ts";
import { Refusal } from "../../../model/errors.ts";
import { digest } from "../../../model/json.ts";
import { LIMITS } from "../../../model/limits.ts";
import { Summary } from "../../../model/review/proposal.ts";
import { validate } from "../../../model/validate.ts";
import { type DryRun, dryRunPage, importedPage } from "../../../pages/desk/import/import-page.tsx";
import { addPage } from "../../../pages/desk/records/add-page.tsx";
import type { App, Ctx } from "../../context.ts";
import { dryRunCaller, type Form, type FormSize, fieldValue, replyOf, writingCaller } from "../form.ts";
import { editorForm } from "../gate.ts";
import { deskOf, formErrorOf, KEEPS_TYPED_TEXT, sendPage } from "../reply.ts";
import { carry, contentOf, filesIn, textBoxValue } from "./carried-files.ts";

const SIZE: FormSize = { bytes: LIMITS.importRequestBytes, stated: LIMITS.importRequestBytes, takesFiles: true };

const optionsOf = (form: Form): Pick<DryRun, "summary" | "force"> => ({
  summary: fieldValue(form, "summary"),
  force: form.fields.force === "yes",
});

type Shown = Pick<DryRun, "preview" | "seal" | "fault" | "changedSinceDryRun">;

async function showDryRun(c: Ctx, form: Form, files: Form["files"], shown: Shown): Promise<Response> {
  const { rejected = [], warnings = [] } = shown.preview?.result ?? {};
  const carried = await carry(files, new Set([...rejected, ...warnings].map(({ file }) => file)));
  const page = { ...optionsOf(form), ...shown, files: carried, findings: form.findings.shown() };
  return sendPage(c, dryRunPage(deskOf(c), page), shown.fault, KEEPS_TYPED_TEXT);
}

/** Publishes only what the editor's dry run showed. If the files or the store have changed since, it shows a new one. */
async function importFiles(c: Ctx, form: Form, files: Form["files"]): Promise<Response> {
  const { services } = c.var.instance;
  const uploads = files.map((file) => ({ ...file, format: formatOfName(file.name) }));
  const options = optionsOf(form);
  const dryRun = async (): Promise<Required<Pick<Shown, "preview" | "seal">>> => {
    const preview = await previewImport(services, dryRunCaller(c, form), uploads, options);
    return { preview, seal: digest([contentOf(files), options.force, preview.mark, form.findings.names().sort()]) };
  };
  validate(z.object({ summary: Summary.optional() }), options);
  const now = await dryRun();
  if (form.fields.intent !== "publish") return showDryRun(c, form, files, now);

  const caller = writingCaller(c, form);
  // A form that is sent twice finds the store changed by itself, and hears its first answer again.
  if (form.fields.seal !== now.seal && !(await hasReceipt(services, caller))) {
    return showDryRun(c, form, files, { ...now, changedSinceDryRun: true });
  }
  try {
    const report = await replyOf(importAsPreviewed(services, caller, uploads, options, now.preview));
    return sendPage(c, importedPage(deskOf(c), report));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "import_conflict")) throw error;
    return showDryRun(c, form, files, { ...(await dryRun()), changedSinceDryRun: true });
  }
}

async function receive(c: Ctx, form: Form): Promise<Response> {
  let files: Form["files"] | undefined;
  try {
    files = await filesIn(form);
    for (const file of files) form.findings.addFile(file.name, textBoxValue(file));
    return await importFiles(c, form, files);
  } catch (error) {
    const fault = formErrorOf(c, error);
    // Where the files just chosen are too many, those that the form carried are kept.
    files ??= await filesIn({ ...form, files: [] }).catch(() => undefined);
    return files ? showDryRun(c, form, files, { fault }) : sendPage(c, addPage(deskOf(c), { fault }), fault);
  }
}

export function deskImportRoutes(app: App): void {
  editorForm(app, "/desk/import", receive, SIZE);
}
