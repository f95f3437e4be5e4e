import { z } from "zod";
import { checkDrafts, publishDrafts } from "../../../actions/import/check-drafts.ts";
import { Refusal } from "../../../model/errors.ts";
import type { DraftCheck, ListedDraft } from "../../../model/import/draft-list.ts";
import { LIMITS } from "../../../model/limits.ts";
import { Summary } from "../../../model/review/proposal.ts";
import { validate } from "../../../model/validate.ts";
import type { ShownDraft } from "../../../pages/desk/import/draft-row.tsx";
import { type DraftList, draftsPage } from "../../../pages/desk/import/drafts-page.tsx";
import type { App, Ctx } from "../../context.ts";
import { dryRunCaller, type Form, type FormSize, fieldValue } from "../form.ts";
import { editorForm } from "../gate.ts";
import { deskOf, formErrorOf, KEEPS_TYPED_TEXT, sendPage } from "../reply.ts";
import { MOST_DRAFTS } from "./draft-notes.ts";

const SIZE: FormSize = { bytes: LIMITS.importRequestBytes, stated: LIMITS.importRequestBytes };

interface SentDraft extends ListedDraft {
  isTicked: boolean;
  /** The seal of the check that the editor saw. */
  seen?: string;
}

function draftsIn({ fields }: Form): SentDraft[] {
  const drafts: SentDraft[] = [];
  for (let index = 0; `name-${index}` in fields && index < MOST_DRAFTS; index += 1) {
    const field = (name: string): string => fields[`${name}-${index}`] ?? "";
    drafts.push({
      name: field("name"),
      text: field("text"),
      remarks: field("remarks").split("\n").filter(Boolean),
      isTicked: fields.intent === "all" || (fields.intent !== "none" && field("tick") === "yes"),
      seen: field("seal"),
    });
  }
  return drafts;
}

function check<Draft extends ListedDraft>(c: Ctx, form: Form, drafts: Draft[]): ReturnType<typeof checkDrafts<Draft>> {
  for (const { name, text } of drafts) form.findings.addFile(name, text);
  return checkDrafts(c.var.instance.services, dryRunCaller(c, form), drafts);
}

export function showDrafts(c: Ctx, form: Form, drafts: ShownDraft[], more: Partial<DraftList> = {}): Response {
  const list = { drafts, summary: fieldValue(form, "summary"), findings: form.findings.shown(), ...more };
  return sendPage(c, draftsPage(deskOf(c), list), more.fault, KEEPS_TYPED_TEXT);
}

const needsNoLook = ({ record, writes, isPublished, changes }: DraftCheck): boolean =>
  writes && !isPublished && record?.lacks.length === 0 && changes[0]?.duplicates.length === 0;

/** The list as it is first shown, with the new and complete drafts ticked. */
export async function checkNewDrafts(c: Ctx, form: Form, drafts: ListedDraft[]): Promise<ShownDraft[]> {
  return (await check(c, form, drafts)).drafts.map((draft) => ({ ...draft, isTicked: needsNoLook(draft) }));
}

/** Publishes each ticked draft that passes. All the others come back as the editor left them. */
async function publishTicked(c: Ctx, form: Form, sent: SentDraft[]): Promise<Response> {
  const { summary } = validate(z.object({ summary: Summary.optional() }), { summary: fieldValue(form, "summary") });
  const { drafts, found } = await check(c, form, sent);
  const ready = drafts.filter(({ isTicked, writes, seal, seen }) => isTicked && writes && seal === seen);
  try {
    if (ready.length > 0)
      await publishDrafts(c.var.instance.services, dryRunCaller(c, form), { drafts: ready, found }, summary);
  } catch (error) {
    // Someone else revised the record meanwhile. The next check shows their text.
    if (!(error instanceof Refusal && error.code === "import_conflict")) throw error;
  }
  // Asking the store again also gives a form that was sent twice its first answer.
  const after = ready.length > 0 ? (await check(c, form, sent)).drafts : drafts;
  const isDone = (draft: ShownDraft): boolean => draft.isTicked && draft.isPublished && !draft.writes && !draft.refusal;
  const left = after.filter((draft) => !isDone(draft));
  return showDrafts(c, form, left, { published: after.filter(isDone).flatMap(({ record }) => record ?? []) });
}

async function receive(c: Ctx, form: Form): Promise<Response> {
  const sent = draftsIn(form);
  try {
    if (form.fields.intent === "publish") return await publishTicked(c, form, sent);
    return showDrafts(c, form, (await check(c, form, sent)).drafts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return showDrafts(c, form, (await check(c, form, sent)).drafts, { fault: formErrorOf(c, error) });
  }
}

export function deskDraftRoutes(app: App): void {
  editorForm(app, "/desk/drafts", receive, SIZE);
}
