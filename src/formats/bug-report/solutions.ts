import { shortenAtWord } from "../pack-text.ts";
import { entriesOfBlocks, groupsOf, isItem, isProse, sentencesIn, type TextBlock } from "./blocks.ts";
import { namedFix } from "./headings.ts";
import type { Section } from "./sections.ts";
import { actionIn, advises, isForeign, saysItWorked, titleOfAction } from "./sentences.ts";

export interface DraftSolution {
  /** Its place in its post, where it has one. Its id is made of that, and so outlasts a rewording. */
  key?: string;
  title: string;
  applicability?: string;
  steps: string[];
  limitations: string[];
  claims?: string[];
  blocks: TextBlock[];
}

const CAVEAT =
  /\b(?:gotcha|caveat|downside|drawback|but only|only works|note that|be aware|beware|underlying issue|not (?:ideal|a real fix))\b/i;
const NO_REMEDY =
  /^(?:(?:We|I)(?: have| also)? (?:filed|opened|reported)|Thank|None\b|No (?:\w+ )?(?:work-?around|fix)|There is no)/i;
/** "Quill 2.4 fixes it" names a fix with no verb. */
const OTHER_RELEASE = /\b(?!Version|Release|Fixed|With|In\b)[A-Z][\w.-]+ v?\d+(?:\.\d+)+/;
const POINTS_AT_CODE = /\b(?:following|this|these|below)(?: \w+){0,3}$(?<!issue|problem|error)|^\w+$|\bfix$/i;

/** Its first action that changes something. "Run the following" is no title, so the command stands in. */
function titleOf(blocks: TextBlock[], told: string | undefined): string {
  const sentences = sentencesIn(blocks);
  // A procedure's first step may only prepare for the one that matters.
  const steps = blocks
    .filter(({ type, depth }) => type === "numbered" && depth === 0)
    .map((step) => titleOfAction(sentencesIn([step])[0] ?? ""));
  if (!told && steps.length > 1 && blocks[0]?.type === "numbered")
    return shortenAtWord(steps.slice(0, 20).join(" → "), 120);
  const changes = (text: string): boolean => !/^(?:Check|Verify|Open|Go)\b/.test(titleOfAction(text));
  const actions = [...sentences.filter(advises), ...sentences.filter(actionIn)].filter(
    (text) => !POINTS_AT_CODE.test(titleOfAction(text)),
  );
  const code = blocks.find(({ type }) => type === "code");
  const command = code?.text
    .split("\n")
    .find((line) => /^\s*(?!#|\/\/|cd )\S.*\w/.test(line))
    ?.replace(/^\s*(?:[$>] )?|`/g, "");
  const others = [...sentences.filter((text) => text.includes("`")), ...sentences];
  const action = told ?? actions.find(changes) ?? actions[0] ?? others.find((text) => !command || text.endsWith(":"));
  const title = titleOfAction(action ?? "", sentences[sentences.indexOf(action ?? "") - 1]);
  if (!command || (title && !POINTS_AT_CODE.test(title))) return title || "Fix from the source";
  return `${/^(?:|\w*sh|shell|console|cmd)$/.test(code?.language ?? "") ? "Run" : "Use"} \`${shortenAtWord(command, 100)}\``;
}

export function solutionOf(blocks: TextBlock[], told?: string): DraftSolution {
  const isCaveat = (block: TextBlock, at: number): boolean =>
    at > 0 && block.type === "text" && CAVEAT.test(block.text) && blocks[at + 1]?.type !== "code";
  const steps = entriesOfBlocks(blocks.filter((block, at) => !isCaveat(block, at)));
  return { title: titleOf(blocks, told), steps, limitations: blocks.filter(isCaveat).map(({ text }) => text), blocks };
}

/** A list under a plural heading, or after "one of", holds alternatives. Any other is one procedure. */
export function solutionsOfFix({ heading, blocks, isNested }: Section): DraftSolution[] {
  const groups = groupsOf(blocks).filter(([head]) => !NO_REMEDY.test(head?.text ?? ""));
  const items = groups.filter(([head]) => isItem(head));
  const isPlural = /solutions|fixes|mitigations|options/i.test(heading) && items[0]?.[0]?.type === "bullet";
  const isChoice =
    isPlural || /arounds/i.test(heading) || /\b(?:one of|any of|either)\b.*:$/.test(blocks[0]?.text ?? "");
  if (isChoice && items.length > 1) return items.map((item) => solutionOf(item));
  if (groups.length === 0) return [];
  const key = namedFix(heading) ?? (isNested ? heading : "");
  const isTitle = key !== "" && (namedFix(heading) || actionIn(key));
  return [{ ...solutionOf(groups.flat(), isTitle ? key : undefined), key, applicability: isTitle ? undefined : key }];
}

/** The sections that hold a fix. "Step 2" goes on with the one before it, and words that only lead in are no fix. */
export function fixSections(sections: Section[]): Section[] {
  const fixes: Section[] = [];
  for (const section of sections.filter(({ role }) => role === "fix")) {
    const { heading, isNested } = section;
    const last = fixes.at(-1);
    const step = isNested && /^(?:step )?\d+[.:)] ?(.*)|^(?:verif|note|example|$)/i.exec(heading);
    const label: TextBlock[] =
      step && heading ? [{ type: "text", text: `${step[1] || heading}:`, line: 0, depth: 0 }] : [];
    const leadsIn =
      last &&
      !last.isNested &&
      last.blocks.every(isProse) &&
      !sentencesIn(last.blocks).some((text) => advises(text) && !text.endsWith(":"));
    if (step && last) last.blocks.push(...label, ...section.blocks);
    else
      fixes.splice(leadsIn && isNested ? -1 : fixes.length, 1, {
        ...section,
        isNested: isNested && !step,
        blocks: [...label, ...section.blocks],
      });
  }
  return fixes;
}

/** The sentence that says what worked, with the code or the list that spells it out. A reply is all about that. */
export function solutionThatWorked(blocks: TextBlock[], isReply: boolean): DraftSolution | undefined {
  const groups = groupsOf(blocks);
  const sentences = groups.flatMap((group, at) => sentencesIn(group).map((text) => ({ text, at })));
  for (const [index, sentence] of sentences.entries()) {
    const { text, at } = sentence;
    if (!saysItWorked(text, isReply)) continue;
    // "That fixed it" points back at the sentence before it.
    const pointsBack =
      /^(?:and |now |after that,? )*(?:it|this|that|everything|works|problem|the \w+ (?:is|was|went))\b/i.test(text);
    const done = [sentence, pointsBack ? sentences[index - 1] : undefined].find((one) => one && actionIn(one.text));
    const release = OTHER_RELEASE.exec(text)?.[0];
    const told = done ?? (release ? { text: `Use ${release}`, at } : undefined);
    if (!told && !(text.endsWith(":") && (isItem(groups[at + 1]?.[0]) || groups[at]?.[1]))) continue;
    const end = groups.findIndex(([head], next) => !isReply && next > at && (!isItem(head) || isItem(groups[at]?.[0])));
    const start = told?.at ?? at;
    const caveats = groups
      .slice(0, isReply ? start : 0)
      .flat()
      .filter((block) => isProse(block) && CAVEAT.test(block.text));
    return solutionOf([...groups.slice(start, end < 0 ? undefined : end).flat(), ...caveats], told?.text);
  }
  return undefined;
}

/** All from the first advice or command after the error. In another language, only its place after the error tells. */
export function solutionInAdvice(blocks: TextBlock[], errors: Set<TextBlock | undefined>): DraftSolution | undefined {
  const groups = groupsOf(blocks);
  const error = groups.findIndex((group) => group.some((block) => errors.has(block)));
  const start = groups.findIndex((group, at) => {
    if (at < error || (at === error && !group.every(isProse))) return false;
    const hasCommand = group.some((block) => block.type === "code" && !errors.has(block));
    return hasCommand || sentencesIn(group).some(advises);
  });
  const after = error < 0 ? [] : groups.slice(error + 1).flat();
  if (start >= 0) return solutionOf(groups.slice(start).flat());
  return isForeign(sentencesIn(after).join(" ")) && !after.some((block) => errors.has(block))
    ? solutionOf(after)
    : undefined;
}
