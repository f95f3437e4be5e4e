import { importRecords } from "../../actions/import/import-records.ts";
import { formatOfName } from "../../formats/entries.ts";
import { digest } from "../../model/json.ts";
import { LIMITS } from "../../model/limits.ts";
import { Summary } from "../../model/review/proposal.ts";
import { validate } from "../../model/validate.ts";
import { addPage } from "../../pages/desk/add-page.tsx";
import { dryRunPage, importedPage } from "../../pages/desk/import-page.tsx";
import type { App, Ctx } from "../context.ts";
import { carry, contentOf, filesIn } from "./carried-files.ts";
import { dryRunCaller, type Form, type FormSize, fieldValue, replyOf, writingCaller } from "./form.ts";
import { editorForm } from "./gate.ts";
import { deskOf, formErrorOf, sendPage } from "./reply.ts";

const SIZE: FormSize = { bytes: LIMITS.importRequestBytes, stated: LIMITS.importRequestBytes, takesFiles: true };

async function importFiles(c: Ctx, form: Form, files: Form["files"]): Promise<Response> {
  const { services } = c.var.instance;
  const uploads = files.map((file) => ({ ...file, format: formatOfName(file.name) }));
  const carried = await carry(files);
  const options = { summary: fieldValue(form, "summary"), force: form.fields.force === "yes" };
  const seal = digest([contentOf(carried), options.force, form.fields.accept]);
  const wantsToPublish = form.fields.intent === "publish";
  const page = { ...options, files: carried, accept: form.fields.accept === "yes", seal };
  try {
    validate(Summary.optional(), options.summary);
    if (wantsToPublish && form.fields.seal === seal) {
      const report = await replyOf(importRecords(services, writingCaller(c, form), uploads, options));
      return sendPage(c, importedPage(deskOf(c), report));
    }
    const report = await replyOf(
      importRecords(services, dryRunCaller(c, form), uploads, { ...options, dry_run: true }),
    );
    return sendPage(c, dryRunPage(deskOf(c), { ...page, report, changedSinceDryRun: wantsToPublish }));
  } catch (error) {
    const fault = formErrorOf(c, error);
    return sendPage(c, dryRunPage(deskOf(c), { ...page, fault }), fault);
  }
}

async function receive(c: Ctx, form: Form): Promise<Response> {
  try {
    return await importFiles(c, form, await filesIn(form));
  } catch (error) {
    const fault = formErrorOf(c, error);
    return sendPage(c, addPage(deskOf(c), { fault }), fault);
  }
}

export function deskImportRoutes(app: App): void {
  editorForm(app, "/desk/import", receive, SIZE);
}
