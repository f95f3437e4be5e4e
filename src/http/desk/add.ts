import { findDuplicates } from "../../actions/lookup/find-duplicates.ts";
import { currentView } from "../../actions/records/read.ts";
import { TEMPLATE } from "../../formats/markdown/template.ts";
import { recordInputMarkdown } from "../../formats/markdown/write.ts";
import { type Draft, draftFile } from "../../formats/notes/draft-file.ts";
import { Refusal } from "../../model/errors.ts";
import { idFromTitle } from "../../model/ids.ts";
import { signaturesOf } from "../../model/records/content.ts";
import { addPage } from "../../pages/desk/add-page.tsx";
import type { Composition } from "../../pages/desk/compose-page.tsx";
import type { App, Ctx } from "../context.ts";
import { checkedId } from "../request/input.ts";
import { compose, showComposition, submittedText } from "./compose.ts";
import { type Form, fieldValue, ONE_RECORD } from "./form.ts";
import { editorForm, editorPage } from "./gate.ts";
import { deskOf, formErrorOf, sendPage } from "./reply.ts";

const SOLUTION_SECTIONS = TEMPLATE.slice(TEMPLATE.indexOf("## Candidate action"));

async function firstDraft({ fields: { text = "" }, files: [file] }: Form): Promise<Draft> {
  if (file && text.trim()) throw new Refusal("invalid_input", "Paste the report or choose its file, not both.");
  const { drafts, passedOver } = await draftFile(file?.name ?? "", file?.bytes ?? Buffer.from(text));
  const [first] = drafts;
  if (!first) throw new Refusal("invalid_input", passedOver[0]?.detail ?? "It holds no problem.");
  const others = `This is the first of ${drafts.length} problems. \`casebook draft\` gives them all.`;
  return drafts.length > 1 ? { ...first, notes: [others, ...first.notes] } : first;
}

async function showDraft(c: Ctx, form: Form): Promise<Response> {
  try {
    const { record, notes: missing } = await firstDraft(form);
    const query = { title: record.title ?? "", signatures: signaturesOf(record.data ?? {}) };
    const duplicates = await findDuplicates(c.var.instance.services, query);
    return showComposition(c, { subject: { of: "problem" }, text: recordInputMarkdown(record), missing, duplicates });
  } catch (error) {
    const fault = formErrorOf(c, error);
    return sendPage(c, addPage(deskOf(c), { report: form.fields.text, fault }), fault);
  }
}

async function add(c: Ctx, form: Form, subject: Composition["subject"]): Promise<Response> {
  const missing = fieldValue(form, "missing")?.split("\n");
  const result = await compose(c, form, { subject, missing, ...submittedText(form) });
  return result instanceof Response ? result : showComposition(c, result);
}

export function deskAddRoutes(app: App): void {
  editorPage(app, "/desk/add", (c) => sendPage(c, addPage(deskOf(c), {})));
  editorForm(app, "/desk/draft", showDraft, { ...ONE_RECORD, takesFiles: true });

  editorPage(app, "/desk/new", (c) => showComposition(c, { subject: { of: "problem" }, text: TEMPLATE }));
  editorForm(app, "/desk/new", (c, form) => add(c, form, { of: "problem" }));

  const problemOf = (c: Ctx): ReturnType<typeof currentView> =>
    currentView(c.var.instance.services, checkedId(c.req.param("id")));
  editorPage(app, "/desk/records/:id/solution", async (c) => {
    const { document: record } = await problemOf(c);
    // Its random end keeps it free, whoever else adds a solution meanwhile.
    const id = idFromTitle(`${record.id.slice(0, 50)} fix`);
    const text = `---\nid: ${id}\nkind: solution\ntitle:\n---\n\n${SOLUTION_SECTIONS}`;
    return showComposition(c, { subject: { of: "solution", record }, text });
  });
  editorForm(app, "/desk/records/:id/solution", async (c, form) =>
    add(c, form, { of: "solution", record: (await problemOf(c)).document }),
  );
}
