import { z } from "zod";
import { editableText, editedFields, mergeEdits } from "../../actions/records/edit-as-text.ts";
import { readDiff } from "../../actions/records/history.ts";
import { readDocument } from "../../actions/records/read.ts";
import { submitRevision } from "../../actions/records/submit.ts";
import { FIRST_PAGES, RevisionInQuery } from "../../model/pagination.ts";
import type { RecordDocument } from "../../model/records/document.ts";
import { validate } from "../../model/validate.ts";
import type { Composition } from "../../pages/desk/compose-page.tsx";
import type { FormError } from "../../pages/desk/form-error.tsx";
import type { App, Ctx } from "../context.ts";
import { checkedId } from "../request/input.ts";
import { compose, previewed, type Submit, showComposition, submittedText } from "./compose.ts";
import { type Form, fieldValue } from "./form.ts";
import { editorForm, editorPage } from "./gate.ts";

const Base = z.object({ base: RevisionInQuery.unwrap() });

function load(c: Ctx, revision?: number): Promise<RecordDocument> {
  const id = checkedId(c.req.param("id"));
  return readDocument(c.var.instance.services, { id, revision, paging: FIRST_PAGES, suffix: "" });
}

function reviser(base: RecordDocument, form: Form): Submit {
  return (services, caller, record) => {
    // Only a real write has a key. A preview can do without the summary, which people write last.
    const summary = fieldValue(form, "summary") ?? (caller.key ? undefined : "Preview");
    const body = { ...editedFields(base, record), base_revision: base.revision, summary };
    return submitRevision.perform(services, caller, base.id, body);
  };
}

/** Moves the edit onto the current revision, with the other's changes where they fit, and shows what those were. */
async function rebased(c: Ctx, form: Form, base: RecordDocument, fault: FormError): Promise<Composition> {
  const current = await load(c);
  const { changes } = await readDiff(c.var.instance.services, current, { from: base.revision, to: current.revision });
  const sent = submittedText(form);
  const merged = mergeEdits(editableText(base), editableText(current), sent.text);
  const theirs = changes.filter(({ field }) => field !== "author");
  const composition: Composition = {
    ...sent,
    subject: { of: "revision", record: current },
    text: merged ?? sent.text,
    conflict: { fault, from: base.revision, current, changes: theirs, merged: merged !== undefined },
  };
  return previewed(c, form, composition, reviser(current, form));
}

async function edit(c: Ctx, form: Form): Promise<Response> {
  const base = await load(c, validate(Base, { base: form.fields.base }).base);
  const result = await compose(
    c,
    form,
    { subject: { of: "revision", record: base }, ...submittedText(form) },
    reviser(base, form),
  );
  if (result instanceof Response) return result;
  const { fault } = result;
  return showComposition(c, fault?.code === "revision_conflict" ? await rebased(c, form, base, fault) : result);
}

export function deskEditRoutes(app: App): void {
  editorPage(app, "/desk/records/:id/edit", async (c) => {
    const record = await load(c);
    return showComposition(c, { subject: { of: "revision", record }, text: editableText(record) });
  });
  editorForm(app, "/desk/records/:id/edit", edit);
}
