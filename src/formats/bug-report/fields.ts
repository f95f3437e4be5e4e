import { type Field, fieldOf, isBlank } from "./markup.ts";
import { isItem, type Section } from "./outline.ts";

const MOST_FIELDS = 500;

function rowFields(rows: string[]): Field[] {
  return rows.flatMap((row) => fieldOf(row.replace(/^Reported on (?=v?\d)/, "Reported on: ")) ?? []);
}

function sectionFields({ heading, role, lines }: Section): Field[] {
  if (role !== "environment") {
    return rowFields(lines.filter(({ type, text }) => type !== "code" && text.length < 200).map(({ text }) => text));
  }
  const rows = lines.flatMap(({ text }) => text.split("\n")).filter((row) => row.trim() && !/^[$%>] /.test(row));
  const pasted = lines.some((line) => line.type === "code" || isItem(line));
  const answers = rows.filter((row) => !fieldOf(row) && !/^(?:set )?[A-Z\d_]+=/.test(row));
  const label = heading.replaceAll("`", "");
  return [...answers.slice(0, pasted ? 4 : 1).map((value) => ({ label, value: value.trim() })), ...rowFields(rows)];
}

/** What a report states as a label and a value: form fields, "Label: value" lines, tables and tools' own summaries. */
export function fieldsOf(sections: Section[]): Field[] {
  return sections
    .flatMap(sectionFields)
    .filter(({ value }) => !isBlank(value))
    .slice(0, MOST_FIELDS);
}

const SURROUNDINGS =
  /^(?:os(?:\/arch)?|operating system[\w ]{0,30}|platform|host|arch(?:itecture)?|kernel|distro|distribution|terminal(?:\/shell)?|shell|browsers?|(?:\w+ )?model|(?:used )?package manager|subsystem|gpu|node(?:\.js)?|npm|yarn|pnpm|python|java|electron|permission mode|install(?:ation)? method|environment(?: info)?|system(?: info)?|(?:[\w.-]+ ){0,3}versions?)(?: tested on| version)?$/i;

/** The fields that say what the product ran on, as "Label: value". */
export function environmentOf(fields: Field[]): string[] {
  const entries = fields.flatMap(({ label, value }) => {
    const name = label.replace(/ ?\([^()]*\)/g, "");
    // envinfo adds where each program is installed.
    const text = value.replace(/ - [~/A-Z]\S{0,2}[/\\].*| - \/.*/, "");
    if (!SURROUNDINGS.test(name) || /last|work|previous|fix/i.test(name) || text.length > 160) return [];
    return /^(?:environment|system)/i.test(name) || / version /.test(text) ? text : `${name}: ${text}`;
  });
  return [...new Set(entries)].slice(0, 12);
}
