import { editedFields, readOneRecord } from "../../../actions/records/edit-as-text.ts";
import { assertNoConflict } from "../../../actions/records/merge-edits.ts";
import { previewSubmission, type SentSubmission } from "../../../actions/records/preview.ts";
import { SUBMIT } from "../../../actions/records/submit.ts";
import { digest } from "../../../model/json.ts";
import { quoteFindings } from "../../../model/privacy/scan.ts";
import { deskPath } from "../../../pages/desk/frame.tsx";
import { type Composition, composePage } from "../../../pages/desk/records/compose-page.tsx";
import type { Ctx } from "../../context.ts";
import { dryRunCaller, type Form, fieldValue, replyOf, writingCaller } from "../form.ts";
import { deskOf, formErrorOf, KEEPS_TYPED_TEXT, sendDone, sendPage } from "../reply.ts";

export function showComposition(c: Ctx, composition: Composition): Response {
  const { fault, conflict } = composition;
  return sendPage(c, composePage(deskOf(c), composition), conflict?.fault ?? fault, KEEPS_TYPED_TEXT);
}

/** What the editor sent, to be shown again. */
export function submittedText(form: Form): Pick<Composition, "text" | "summary" | "keepEvidence"> {
  const { text = "", keep_evidence } = form.fields;
  return { text, summary: fieldValue(form, "summary"), keepEvidence: keep_evidence === "yes" };
}

function submissionOf({ subject, text, keepEvidence }: Composition, summary: string | undefined): SentSubmission {
  assertNoConflict(text);
  const record = readOneRecord(text);
  if (subject.of === "problem") return { action: "problem", target: "", input: { ...record, summary } };
  const { id: target, revision: base_revision } = subject.record;
  if (subject.of === "solution") return { action: "solution", target, input: { ...record, summary } };
  const fields = { ...editedFields(subject.record, record), ...(keepEvidence && { keep_evidence: true }) };
  return { action: "revision", target, input: { ...fields, base_revision, summary } };
}

/** Stands for what a preview showed. People write the summary last, so only its findings need a new preview. */
function sealOf({ text, summary, keepEvidence }: Composition): string {
  return digest([text, Boolean(keepEvidence), quoteFindings(summary).map(({ found }) => found)]);
}

function refused(c: Ctx, form: Form, composition: Composition, error: unknown): Composition {
  return { ...composition, fault: formErrorOf(c, error), findings: form.findings.shown() };
}

/** The composition with its preview, or with why that was refused. */
export async function previewed(c: Ctx, form: Form, composition: Composition): Promise<Composition> {
  try {
    const submission = submissionOf(composition, composition.summary ?? "Preview");
    const preview = await previewSubmission(c.var.instance.services, dryRunCaller(c, form), submission);
    return { ...composition, trial: { ...preview, seal: sealOf(composition) }, findings: form.findings.shown() };
  } catch (error) {
    return refused(c, form, composition, error);
  }
}

/** Publishes when asked to, but only a text whose preview the editor has seen. Otherwise it gives the page to show. */
export async function compose(c: Ctx, form: Form, composition: Composition): Promise<Response | Composition> {
  const wantsToPublish = form.fields.intent === "publish";
  if (!wantsToPublish || form.fields.seal !== sealOf(composition)) {
    return previewed(c, form, { ...composition, changedSinceDryRun: wantsToPublish });
  }
  try {
    const { action, target, input } = submissionOf(composition, composition.summary);
    const { id } = await replyOf(
      SUBMIT[action].perform(c.var.instance.services, writingCaller(c, form), target, input),
    );
    return sendDone(c, deskPath(id), "published");
  } catch (error) {
    return refused(c, form, composition, error);
  }
}
