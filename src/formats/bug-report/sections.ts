import { isItem, isProse, type TextBlock } from "./blocks.ts";
import { namedFix, roleOfHeading, roleOfLabel, type SectionRole } from "./headings.ts";

export interface Section {
  heading: string;
  /** `lead` is what stands before any heading, and `subject` is under a heading of no known kind. */
  role: SectionRole | "lead" | "subject";
  /** Its role is that of the section that it is inside. */
  isNested?: boolean;
  blocks: TextBlock[];
}

/** The levels of a line that only looks like a heading, and of a label at the start of a line. */
export const LINE_LEVEL = 7;
export const LABEL_LEVEL = 8;

const VERSION_LABEL = /^(?!I |Yes|No|The |Latest|This )(?:[A-Za-z][\w.-]* ){1,3}(?:[Vv]ersions?|Model):?$/;

/** What a form prints for a field left blank, and what templates leave for the reporter to replace. */
export function isBlank(text: string): boolean {
  return /^[\s_*`]{0,4}(?:no response|n\/?a|none(?: known| yet)?|null|unknown|tbd|todo|not sure\b.*|other|i don['’]t know|[-?.|: ]*|\d\.?|\[\]|<\w+>|a clear and concise .*|if applicable, .*|add any other context .*|click to expand!?)[\s_*`.]{0,4}$/i.test(
    text,
  );
}

const asHeading = (block: TextBlock, text: string, depth: number): TextBlock => ({
  ...block,
  type: "heading",
  text,
  depth,
});

/** "Workaround: do this" is a heading and its first line. "Error: …" and "Version: …" are not, unless in bold. */
function splitLabel(block: TextBlock): TextBlock[] | undefined {
  const [, label = "", text = ""] = /^([^:：`]{1,40}?)(?:: |：| [–—-] )(.+)/.exec(block.text) ?? [];
  if (label === "Q") return [asHeading(block, text, LINE_LEVEL)];
  const role = roleOfLabel(label);
  const isOutput = role === "errors" && (block.bold ? block.bold.length > label.length + 1 : !/message/i.test(label));
  if (!role || isOutput || role === "environment" || role === "other" || !/^\P{Ll}/u.test(label)) return undefined;
  if (block.bold === block.text && role === "symptom") return undefined;
  return [asHeading(block, label, LABEL_LEVEL), { ...block, type: "text", text, depth: 0, bold: undefined }];
}

/** Makes headings of bold lines, of labels, and of the headings that lost their marks when a page was saved as text. */
export function withHeadings(blocks: TextBlock[]): TextBlock[] {
  const isUnmarked = blocks.filter(({ type, depth }) => type === "heading" && depth > 1).length < 2;
  const isLabelLine = ({ type, text }: TextBlock): boolean =>
    type === "text" &&
    /^\P{Ll}/u.test(text) &&
    !/^(?:Other|Terminal|Error|A)$|\.$/.test(text) &&
    (isUnmarked || /[:：]$/.test(text)) &&
    (roleOfLabel(text) !== undefined || VERSION_LABEL.test(text));
  const isSavedForm = isUnmarked && blocks.some(isLabelLine);
  return blocks.flatMap((block, at) => {
    if (block.type === "heading" || !isProse(block) || block.type === "numbered") return block;
    const labelled = splitLabel(block);
    if (labelled) return labelled;
    const isBoldLine = block.bold !== undefined && block.text.length - block.bold.length < 4;
    if (isLabelLine(block) || (isBoldLine && (block.type === "text" ? block.depth === 0 : roleOfLabel(block.text))))
      return asHeading(block, block.text, isBoldLine && !isItem(block) ? LINE_LEVEL : LABEL_LEVEL);
    const [previous, next] = [blocks[at - 1], blocks[at + 1]];
    const standsAlone = isSavedForm && block.type === "text" && !block.joined && next && !next.joined;
    const isAnswer = !previous || previous.type === "heading" || previous.text.endsWith(":") || isLabelLine(previous);
    const isShort = /^[A-Z][a-z'’]*(?: [A-Za-z'’/&-]+){1,6}(?: \([^()]{1,80}\))?\??$|^Evidence \(/.test(block.text);
    return standsAlone && isShort && !isAnswer ? asHeading(block, block.text, LABEL_LEVEL) : block;
  });
}

/** A post's sections, without checklists and empty fields. A page's own headings are told by labels alone. */
export function sectionsOf(blocks: TextBlock[], isPage: boolean): Section[] {
  const sections: Section[] = [{ heading: "", role: "lead", blocks: [] }];
  let parent: { role: SectionRole; depth: number } | undefined;
  for (const block of withHeadings(blocks)) {
    if (block.type === "heading") {
      const heading = block.text.replace(/[:：]$/, "");
      const inherits = parent && (block.depth > parent.depth || /^step \d/i.test(heading)) && parent.role !== "other";
      const label = namedFix(heading) ? "fix" : /^step \d/i.test(heading) ? undefined : roleOfLabel(heading);
      const own =
        label === "other" && inherits
          ? undefined
          : (label ?? (isPage || (inherits && parent?.role === "fix") ? undefined : roleOfHeading(heading)));
      const role = own === "wish" && isPage ? "fix" : own;
      if (role || !inherits) parent = role && { role, depth: block.depth };
      sections.push({ heading, role: parent?.role ?? "subject", isNested: !role && inherits, blocks: [] });
    } else if (!isBlank(block.text) && !(/^\[[ xX]\] /.test(block.text) && !isPage))
      sections.at(-1)?.blocks.push(block);
  }
  // A heading with nothing under it may be an error or a remark in bold.
  return sections.flatMap((section) => {
    const { heading, role, blocks } = section;
    const isRemark = blocks.length === 0 && (role === "subject" || section.isNested || heading.includes(": "));
    if (isRemark)
      return { ...section, heading: "", blocks: [{ type: "text" as const, text: heading, line: 0, depth: 0 }] };
    return blocks.length > 0 && role !== "form" ? section : [];
  });
}

export const blocksIn = (sections: Section[], ...roles: Section["role"][]): TextBlock[] =>
  sections.filter(({ role }) => roles.includes(role)).flatMap(({ blocks }) => blocks);
