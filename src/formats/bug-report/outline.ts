import { errorShape } from "./error-lines.ts";
import { isTemplateHeading, type Role, roleOf } from "./headings.ts";
import { type Line, linesOf, UNRANKED } from "./lines.ts";
import { fieldOf, isBlank } from "./markup.ts";

export interface Section {
  heading: string;
  /** `lead` is what stands before any heading. */
  role: Role | "lead";
  lines: Line[];
}

/** Past this, a post is a log. Its start holds the report, and its end the failure. */
const MOST_LINES = 3000;

const INLINE_ROLES: (Role | undefined)[] = ["workaround", "tried", "expected", "symptom", "cause", "steps", "wish"];

function asHeading(line: Line, text = line.text): Line {
  return { ...line, type: "heading", text, depth: UNRANKED };
}

/** Turns "Workaround: do this" into a heading and its first line, and marks a template's headings that lost their marks. */
function withHeadings(line: Line, previous: Line | undefined, marked: boolean): Line[] {
  if (line.type === "heading") {
    const isBoldError = line.depth === UNRANKED && /error\b.*: \S/i.test(line.text);
    const isShellComment = !marked && line.depth === 1 && !roleOf(line.text);
    return [isBoldError || isShellComment ? { ...line, type: "text", depth: 0 } : line];
  }
  if (line.type !== "text" || line.depth > 1) return [line];
  const isAnnounced = previous?.type === "text" && previous.text.endsWith(":") && line.joined;
  if ((line.text.endsWith(":") || !(marked || isAnnounced)) && isTemplateHeading(line.text)) return [asHeading(line)];
  const field = fieldOf(line.text);
  const isInline = field?.value && INLINE_ROLES.includes(roleOf(field.label)) && isTemplateHeading(field.label);
  return isInline ? [asHeading(line, field.label), { ...line, text: field.value, joined: false }] : [line];
}

/** In plain text, a few words on their own between two paragraphs are a heading of the reporter's making. */
function withOwnHeadings(lines: Line[]): Line[] {
  return lines.map((line, index) => {
    const [previous, next] = [lines[index - 1], lines[index + 1]];
    const standsAlone = line.type === "text" && !line.joined && next && !next.joined && next.type !== "heading";
    const isAnswer = !previous || previous.type === "heading" || previous.text.endsWith(":");
    const isShort = /^[A-Z][a-z'’]*(?: [A-Za-z'’/&-]+){0,6}(?: \([^()]{1,60}\))?\??$/.test(line.text);
    return standsAlone && !isAnswer && isShort && (roleOf(line.text) || !errorShape(line.text))
      ? asHeading(line)
      : line;
  });
}

function headedLines(post: string): Line[] {
  const all = linesOf(post);
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES / 2), ...all.slice(-MOST_LINES / 2)] : all;
  const marked =
    lines.filter(({ type, depth, text }) => type === "heading" && depth < UNRANKED && isTemplateHeading(text)).length >
    1;
  const headed = lines.flatMap((line, index) => withHeadings(line, lines[index - 1], marked));
  return !marked && headed.filter(({ type }) => type === "heading").length > 1 ? withOwnHeadings(headed) : headed;
}

function isChecklistItem({ text }: Line): boolean {
  return /^\[[ xX]\]/.test(text);
}

/** A post's sections. One with a heading of no known kind belongs with the section that it is nested in. */
export function outlineOf(post: string): Section[] {
  const sections: Section[] = [{ heading: "", role: "lead", lines: [] }];
  let parent: { role: Role; depth: number } | undefined;
  for (const line of headedLines(post)) {
    if (line.type === "heading") {
      const role = roleOf(line.text);
      if (role || (parent && line.depth <= parent.depth)) parent = role && { role, depth: line.depth };
      sections.push({ heading: line.text.replace(/:$/, ""), role: parent?.role ?? "other", lines: [] });
    } else if (!isChecklistItem(line) && !isBlank(line.text)) sections.at(-1)?.lines.push(line);
  }
  return sections.filter(({ role, lines }) => role !== "skip" && lines.length > 0);
}

export function linesIn(sections: Section[], ...roles: Section["role"][]): Line[] {
  return sections.filter(({ role }) => roles.includes(role)).flatMap(({ lines }) => lines);
}

/** What its author wrote in sentences, as opposed to pasted or quoted. */
export function proseOf(lines: Line[]): string[] {
  return lines.filter(({ type }) => type !== "code" && type !== "quote").map(({ text }) => text);
}

export function isItem(line: Line | undefined): boolean {
  return line?.type === "bullet" || line?.type === "numbered";
}
