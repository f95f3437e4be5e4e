import { chooseSignatures } from "../../matching/choose-signatures.ts";
import { isItem, isProse, sentencesIn, type TextBlock } from "./blocks.ts";
import type { Section } from "./sections.ts";
import { advises, isForeign } from "./sentences.ts";
import {
  CERTAINTY,
  complaintIn,
  isPastedLine,
  NAMES_ERROR,
  outputsInBlock,
  outputsInHeading,
  type ToolOutput,
  WHOLE_QUOTATION,
} from "./tool-output.ts";

const MOST_SIGNATURES = 6;
const LEADS_IN = /[:：]$|[^\p{sc=Latin}\P{L}]$|\b(?:following|these|this) (?:error|warning|message)s?(?: \w+){0,3}\.$/u;

export type FoundSignature = ToolOutput & { signature: string };

/** Lines that were pasted or quoted together, as one block each. */
function runsOf(blocks: TextBlock[]): { run: TextBlock; first: TextBlock }[] {
  const runs: { run: TextBlock; first: TextBlock; isOutput: boolean }[] = [];
  for (const block of blocks) {
    const last = runs.at(-1);
    const isOutput = block.type === "quote" || (block.type === "text" && isPastedLine(block.text));
    if (isOutput && block.joined && last?.isOutput && last.run.type === block.type) last.run.text += `\n${block.text}`;
    else runs.push({ run: { ...block }, first: block, isOutput });
  }
  return runs;
}

function outputsIn({ role, heading, blocks }: Section): ToolOutput[] {
  let intro = "";
  const tellsOfError =
    role === "symptom" || role === "errors" || sentencesIn(blocks).some((text) => NAMES_ERROR.test(text));
  const found = runsOf(blocks).flatMap(({ run, first }, at, runs) => {
    // A full stop announces only what is set apart.
    if (isProse(run) && intro.endsWith(".")) intro = "";
    const isReworded = /paraphras|roughly|from memory|\bexpected/i.test(intro);
    const lastWords = intro.replace(/\([^()]*\)/g, "").slice(-80);
    const outputs = isReworded
      ? []
      : outputsInBlock(run, lastWords, role === "errors" && (at === 0 || intro !== "" || isItem(run)));
    if (tellsOfError && !isReworded && outputs.length === 0) outputs.push(...complaintIn(run));
    // A command that the reader is told to run may speak of errors too.
    const isCommand = role === "checks" || (run.type === "code" && advises(intro) && !NAMES_ERROR.test(lastWords));
    // What announces a list announces each of its items.
    intro =
      isProse(run) && (LEADS_IN.test(run.text.slice(-100)) || (isForeign(run.text) && /\p{L}$/u.test(run.text)))
        ? run.text
        : (run.type === "quote" && runs[at + 1]?.run.type === "quote") ||
            (isItem(run) && WHOLE_QUOTATION.test(run.text))
          ? intro
          : "";
    return outputs.flatMap((output) => (isCommand && output.certainty !== "marked" ? [] : { ...output, block: first }));
  });
  return role === "subject" ? [...outputsInHeading(heading, false), ...found] : found;
}

/** What tools printed, in the sections that tell of the problem. */
export const outputsOfSections = (sections: Section[]): ToolOutput[] =>
  sections.filter(({ role }) => !["expected", "wish", "fix", "tried", "environment"].includes(role)).flatMap(outputsIn);

/** A long reason is written anew for each case, so the sentence before it is a signature of its own. */
const withFixedPart = (signature: string): string[] => [
  signature,
  ...(/^.{30,200}?\.(?= (?:Reason|Details): .{100})/.exec(signature) ?? []),
];

/** The signatures of the surest outputs, each once. They follow those that are `known`. */
export function signaturesOfOutputs(outputs: ToolOutput[], known: FoundSignature[] = []): FoundSignature[] {
  const found = [...known];
  const isNew = (text: string): boolean =>
    !found.some(({ signature }) => signature.includes(text) || text.includes(signature));
  for (const certainty of CERTAINTY) {
    for (const output of outputs.filter((one) => one.certainty === certainty).slice(0, 20)) {
      const signatures = chooseSignatures(output.text).filter(isNew).flatMap(withFixedPart);
      found.push(...signatures.map((signature) => ({ ...output, signature })));
    }
    if (found.length > known.length) break;
  }
  return found.slice(0, MOST_SIGNATURES);
}
