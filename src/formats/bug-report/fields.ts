import type { TextBlock } from "./blocks.ts";
import { isBlank, type Section } from "./sections.ts";

const MOST_FIELDS = 500;

export interface Field {
  label: string;
  value: string;
  block: TextBlock;
  /** Its label is a heading, so the form asked for it. */
  isAsked?: boolean;
}

/** A "Label: value" line or a table row of two cells. */
function fieldOf(row: string, block: TextBlock): Field | undefined {
  const text = row
    .trim()
    .replace(/[ \t]+/g, " ")
    .replace(/^Reported on (?=v?\d)/, "Reported on: ");
  const [, label, value = ""] =
    /^([^:|]{1,70}):(?: (.*))?$/.exec(text) ?? /^\| ?([^|]{1,70})\| ?([^|]+)\|?$/.exec(text) ?? [];
  return label ? { label: label.replaceAll("`", "").trim(), value: value.trim(), block } : undefined;
}

function sectionFields({ heading, role, blocks }: Section): Field[] {
  if (role !== "environment")
    return blocks.flatMap(
      (block) => (block.type !== "code" && block.text.length < 200 && fieldOf(block.text, block)) || [],
    );
  const label = heading.replace(/`|^\P{L}+/gu, "");
  const rows = blocks.flatMap((block) => block.text.split("\n").map((row) => ({ row: row.trim(), block })));
  const answers = rows.filter(
    ({ row, block }) => !fieldOf(row, block) && !/^(?:$|[$%>] |(?:set )?[A-Z\d_]+=)/.test(row),
  );
  const asked = answers.slice(0, blocks[0]?.type === "text" && blocks[1]?.type !== "code" ? 1 : 4);
  return [
    ...asked.map(({ row, block }) => ({ label, value: row, block, isAsked: true })),
    // A tool's own summary, under "docker version", says only "Version".
    ...rows
      .flatMap(({ row, block }) => fieldOf(row, block) ?? [])
      .map((field) =>
        field.label === "Version" && / version$/i.test(label) ? { ...field, label, isAsked: true } : field,
      ),
  ];
}

/** What a report states as a label and a value: form fields, "Label: value" lines, tables and tools' own summaries. */
export function fieldsOf(sections: Section[]): Field[] {
  return sections
    .flatMap(sectionFields)
    .filter(({ value }) => !isBlank(value))
    .slice(0, MOST_FIELDS);
}

const SURROUNDINGS =
  /^(?:os(?:\/arch)?|operating system[\w ]{0,30}|platform|host|arch(?:itecture)?|kernel|distro|distribution|terminal(?:\/shell)?|shell|browsers?|(?:\w+ )?model|(?:used )?package manager|gpu|node(?:\.js)?|npm|yarn|pnpm|python|java|electron|\w+ mode|languages|frameworks|applies to|environment(?: info)?|system(?: info)?|(?:[\w.-]+ ){0,3}versions?)(?: tested on| version)?$/i;

/** The fields that say what the product ran on, each with its entry. */
export function environmentOf(fields: Field[]): { entry: string; block: TextBlock }[] {
  const entries = fields.flatMap(({ label, value, block }) => {
    const name = label.replace(/ ?\([^()]*\)/g, "");
    // envinfo adds where each program is installed.
    const text = value.replace(/ - [~/A-Z]\S{0,2}[/\\].*| - \/.*/, "");
    if (!SURROUNDINGS.test(name) || /last|\bwork|previous|fix/i.test(name) || text.length > 160) return [];
    return {
      entry: /^(?:environment|system)/i.test(name) || / version /.test(text) ? text : `${name}: ${text}`,
      block,
    };
  });
  return entries.slice(0, 12);
}
