import { readOneRecord } from "../../actions/records/edit-as-text.ts";
import { readDiff } from "../../actions/records/history.ts";
import type { Services } from "../../actions/services.ts";
import type { Caller, WriteResponse } from "../../actions/write/commit-write.ts";
import { currentView, dryRun } from "../../actions/write/dry-run.ts";
import type { FieldError } from "../../model/errors.ts";
import { digest } from "../../model/json.ts";
import type { RecordInput } from "../../model/records/input.ts";
import type { Submitted } from "../../model/review/proposal.ts";
import { type Composition, composePage } from "../../pages/desk/compose-page.tsx";
import { deskPath } from "../../pages/desk/frame.tsx";
import type { DryRunResult } from "../../pages/desk/preview.tsx";
import type { Ctx } from "../context.ts";
import { dryRunCaller, type Form, fieldValue, replyOf, writingCaller } from "./form.ts";
import { deskOf, formErrorOf, sendDone, sendPage } from "./reply.ts";

/** Hands the record in a form to the action that publishes it. */
export type Submit = (
  services: Services,
  caller: Caller,
  record: RecordInput,
) => Promise<WriteResponse<Submitted & { warnings?: FieldError[] }>>;

export function showComposition(c: Ctx, composition: Composition): Response {
  const { fault, conflict } = composition;
  return sendPage(c, composePage(deskOf(c), composition), conflict?.fault ?? fault);
}

/** What the editor sent, to be shown again. */
export function submittedText(form: Form): Pick<Composition, "text" | "summary" | "accept"> {
  return { text: form.fields.text ?? "", summary: fieldValue(form, "summary"), accept: form.fields.accept === "yes" };
}

function tryOut(c: Ctx, form: Form, text: string, submit: Submit): Promise<DryRunResult> {
  const record = readOneRecord(text);
  return dryRun(c.var.instance.services, async (trial) => {
    const { id, duplicates, warnings = [] } = await replyOf(submit(trial, dryRunCaller(c, form), record));
    const view = await currentView(trial, id);
    const changes = view.document.revision > 1 ? (await readDiff(trial, view.document, {})).changes : [];
    const shown = changes.filter(({ field }) => field !== "author");
    return { view, duplicates, warnings, changes: shown, seal: digest(text) };
  });
}

/** The composition with its dry run, or with why that was refused. */
export async function previewed(c: Ctx, form: Form, composition: Composition, submit: Submit): Promise<Composition> {
  try {
    return { ...composition, trial: await tryOut(c, form, composition.text, submit) };
  } catch (error) {
    return { ...composition, fault: formErrorOf(c, error) };
  }
}

/** Publishes when asked to, but only a text whose dry run the editor has seen. Otherwise it gives the page to show. */
export async function compose(
  c: Ctx,
  form: Form,
  composition: Composition,
  submit: Submit,
): Promise<Response | Composition> {
  const { text } = composition;
  const wantsToPublish = form.fields.intent === "publish";
  if (!wantsToPublish || form.fields.seal !== digest(text)) {
    return previewed(c, form, { ...composition, changedSinceDryRun: wantsToPublish }, submit);
  }
  try {
    const { id } = await replyOf(submit(c.var.instance.services, writingCaller(c, form), readOneRecord(text)));
    return sendDone(c, deskPath(id), "published");
  } catch (error) {
    return { ...composition, fault: formErrorOf(c, error) };
  }
}
