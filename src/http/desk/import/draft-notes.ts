import type { Draft } from "../../../formats/bug-report/draft.ts";
import { recordInputMarkdown } from "../../../formats/markdown/write.ts";
import { withDistinctIds } from "../../../formats/notes/distinct-ids.ts";
import { type DraftOptions, draftFile } from "../../../formats/notes/draft-file.ts";
import { Refusal } from "../../../model/errors.ts";
import type { ListedDraft } from "../../../model/import/draft-list.ts";
import { describeBytes, LIMITS } from "../../../model/limits.ts";
import { NAMED_COLUMNS, type NotesForm } from "../../../pages/desk/records/add-page.tsx";
import { type Form, fieldValue } from "../form.ts";

/** The whole list is sent with each form, and a longer one is too long to work through. */
export const MOST_DRAFTS = 500;
const MOST_FILES = 1000;
/** The name of what was typed into the box. It has no extension, so its text tells what it is. */
const PASTED = "Pasted text";

export interface DraftedNotes {
  drafts: ListedDraft[];
  /** The files and parts of files that gave no draft, each with the reason. */
  passedOver: string[];
}

export function notesFormOf(form: Form): NotesForm {
  const named = NAMED_COLUMNS.flatMap((role) => (fieldValue(form, role) ? [[role, fieldValue(form, role)]] : []));
  return {
    text: form.fields.text ?? "",
    columns: Object.fromEntries(named),
    keepInternalNames: form.fields.keep_internal_names === "yes",
  };
}

const tooMany = (): Refusal =>
  new Refusal("too_large", `The desk takes ${MOST_DRAFTS} problems at once. Send fewer, or use \`casebook draft\`.`);

/** Numbers the drafts that would share a name: one line of JSON may hold many problems, and two files may have one name. */
function listedDrafts(drafts: Draft[]): ListedDraft[] {
  const uses = new Map<string, number>();
  return drafts.map(({ record, file, line, remarks }) => {
    const place = `${file}, line ${line}`;
    const count = (uses.get(place) ?? 0) + 1;
    uses.set(place, count);
    return { name: count > 1 ? `${place}, item ${count}` : place, text: recordInputMarkdown(record), remarks };
  });
}

/** The drafts of what was pasted and chosen. A file that cannot be read costs only its own. */
export async function draftNotes(form: Form): Promise<DraftedNotes> {
  const { text, ...settings } = notesFormOf(form);
  const pasted = text.trim() || form.files.length === 0 ? [{ name: PASTED, bytes: Buffer.from(text) }] : [];
  const files = [...pasted, ...form.files];
  if (files.length > MOST_FILES) throw new Refusal("too_large", `The limit is ${MOST_FILES} files at once.`);
  const options: DraftOptions = {
    ...settings,
    mostDrafts: MOST_DRAFTS,
    readSibling: async (name) => files.find((file) => file.name === name)?.bytes,
  };
  const drafts: Draft[] = [];
  const passedOver: string[] = [];
  for (const { name, bytes } of files) {
    try {
      const made = await draftFile(name, bytes, options);
      drafts.push(...made.drafts);
      passedOver.push(...made.passedOver.map(({ line, detail }) => `${name}, line ${line}: ${detail}`));
    } catch (error) {
      if (!(error instanceof Refusal) || files.length === 1) throw error;
      passedOver.push(`${name}: ${error.message}`);
    }
    if (drafts.length > MOST_DRAFTS) throw tooMany();
  }
  if (drafts.length === 0)
    throw new Refusal("invalid_input", passedOver.slice(0, 5).join(" ") || "It holds no problem.");
  const list = listedDrafts(withDistinctIds(drafts));
  if (list.reduce((sum, draft) => sum + Buffer.byteLength(draft.text), 0) > LIMITS.importBatchBytes) {
    const limit = describeBytes(LIMITS.importBatchBytes);
    throw new Refusal(
      "too_large",
      `The drafts are past the desk's limit of ${limit}. Send fewer, or use \`casebook draft\`.`,
    );
  }
  return { drafts: list, passedOver };
}
