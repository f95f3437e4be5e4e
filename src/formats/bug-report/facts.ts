import type { Pack } from "../../model/pack/sections.ts";
import { filledPack } from "../pack-text.ts";
import { entriesOfBlocks, entryOf, groupsOf, isProse, sentencesIn, type TextBlock } from "./blocks.ts";
import { environmentOf, type Field, fieldsOf } from "./fields.ts";
import { productNamed, productOf, repositoryOf } from "./product.ts";
import type { BugReport } from "./report.ts";
import { blocksIn, type Section } from "./sections.ts";
import { type FoundSignature, outputsOfSections, signaturesOfOutputs } from "./signatures.ts";
import type { DraftSolution } from "./solutions.ts";
import { type ReadPost, remediesOf } from "./thread.ts";
import { outputsInHeading } from "./tool-output.ts";
import { ownVersions, type ReportedVersions, versionsOf } from "./versions.ts";

/** What a report says, in its own words. */
export interface ReportFacts {
  product?: string;
  versions: ReportedVersions;
  pack: Pack;
  solutions: DraftSolution[];
  /** What has no place in the pack, by the post and heading that it stood under. */
  unplaced: { heading: string; entries: string[] }[];
}

const MOST = { solutions: 10, attempts: 20, entries: 12 };
const COURTESY =
  /^(?:hi|hello|hey|thanks|thank you|cheers|regards|any (?:help|ideas))\b.{0,20}$|^\+1$|^Reported on v?\d\S*$/i;

/** The report's own errors. A reply may be about something else, so only an unmistakable error is taken from one. */
function signaturesOfThread({ title = "", kind }: BugReport, [report, ...replies]: ReadPost[]): FoundSignature[] {
  let found = signaturesOfOutputs(outputsOfSections(report?.sections ?? []));
  if (found.length === 0 || kind === "page")
    found = signaturesOfOutputs(outputsInHeading(title, kind === "page" && found.length === 0), found);
  for (const { sections } of replies) {
    if (found.length === 0)
      found = signaturesOfOutputs(outputsOfSections(sections).filter(({ certainty }) => certainty === "marked"));
  }
  return found;
}

/** Puts `label` before the first entry. A code block has to start a line of its own. */
const labelled = (label: string, entries: string[]): string[] =>
  entries.map((entry, at) => (at > 0 ? entry : `${label}${entry.startsWith("```") ? "\n" : " "}${entry}`));

function productAndVersions(
  report: BugReport,
  posts: ReadPost[],
  fields: Field[],
  found: FoundSignature[],
): Pick<ReportFacts, "product" | "versions"> {
  const { title = "", url } = report;
  const starts = found.map(({ signature }) => signature.slice(0, 20));
  const lines = (posts[0]?.blocks ?? []).flatMap(({ text }) => text.split("\n")).slice(0, 1000);
  // The versions in an error are mostly those that were asked for, and not those that ran.
  const withoutError = (line: string): string => starts.reduce((rest, start) => rest.split(start, 1)[0] ?? "", line);
  const text = `${title}\n${lines.map(withoutError).join("\n").slice(0, 50_000)}`;
  const errors = found.flatMap((one) => one.text.split("\n").filter((line) => line !== withoutError(line))).join("\n");
  const repository = repositoryOf(url) ?? repositoryOf(posts[0]?.text.match(/^[-* ]{0,4}\[[ xX]\].*/gm)?.join("\n"));
  const clues = { repository, title, text, errors, fields, ownVersion: ownVersions(fields)[0] };
  const product = report.product ? productNamed(report.product) : productOf(clues);
  const told = posts.flatMap(({ sections }) => sections).filter(({ role }) => role !== "expected" && role !== "wish");
  const sentences = [title, ...told.flatMap(({ blocks }) => sentencesIn(blocks))];
  // A page names versions to use and to avoid, so a bare mention says nothing there.
  return {
    product: product?.name,
    versions: versionsOf(product, fields, report.kind === "page" ? "" : text, sentences),
  };
}

export function factsOf(report: BugReport, posts: ReadPost[]): ReportFacts {
  const sections = posts[0]?.sections ?? [];
  const found = signaturesOfThread(report, posts);
  const errors = new Set(found.map(({ block }) => block));
  const remedies = remediesOf(report, posts, errors);
  const distinct = new Map(remedies.solutions.toReversed().map((one) => [`${one.title} ${one.applicability}`, one]));
  const solutions = remedies.solutions
    .filter((one) => distinct.get(`${one.title} ${one.applicability}`) === one)
    .slice(0, MOST.solutions);
  const attempts = remedies.attempts.slice(0, MOST.attempts);
  const fields = fieldsOf(sections);
  const environment = environmentOf(fields);
  const { product, versions } = productAndVersions(report, posts, fields, found);
  if (versions.fixedIn && solutions.every(({ title }) => /^Up(?:dat|grad)e$/.test(title))) {
    const title = `Upgrade ${product ? `${product} ` : ""}to ${versions.fixedIn} or later`;
    solutions.splice(0, solutions.length, { key: "upgrade", title, steps: [`${title}.`], limitations: [], blocks: [] });
  }

  // Each block is handed out once, so that what is left over is known.
  const placed = new Set([
    ...[...solutions, ...attempts].flatMap(({ blocks }) => blocks),
    ...environment.map(({ block }) => block).filter(isProse),
    ...found.flatMap(({ block, signature }) => (block?.text.replaceAll("`", "") === signature ? block : [])),
  ]);
  const isFree = (block: TextBlock): boolean => !placed.has(block) && !COURTESY.test(block.text);
  const take = (blocks: TextBlock[], most = MOST.entries): string[] => {
    const groups = groupsOf(blocks.filter(isFree)).slice(0, most);
    for (const block of groups.flat()) placed.add(block);
    return groups.map(entryOf);
  };
  // Output stays out of the symptom. The few words that announce it go where it goes.
  const isOutput = (block: TextBlock): boolean =>
    !isProse(block) || (errors.has(block) && !/^\p{Lu}\p{Ll}* /u.test(block.text));
  const describing = (role: Section["role"]): TextBlock[] =>
    blocksIn(sections, role).filter((block, at, { [at + 1]: next }) => {
      const announces = next && isOutput(next) && /^.{0,45}:$/.test(block.text);
      if (announces && placed.has(next)) placed.add(block);
      return !announces && !isOutput(block);
    });
  const symptom = take([...describing("lead"), ...describing("symptom")]);
  const causes = posts.flatMap((post) => blocksIn(post.sections, "cause"));
  const pack = filledPack({
    observed_symptom: [
      ...(symptom.length > 0 || report.kind === "page" ? symptom : take(describing("subject"), 3)),
      ...labelled("Expected instead:", take(blocksIn(sections, "expected"), 1)),
    ],
    exact_signature: found.map(({ signature }) => signature),
    operator_goal: labelled("To reproduce, as reported:", take(blocksIn(sections, "steps"))),
    affected_environments: [...new Set(environment.map(({ entry }) => entry))],
    [report.kind === "page" ? "current_understanding" : "distinct_cause_hypotheses"]: take(causes),
    distinguishing_checks: take(blocksIn(sections, "checks")),
    known_negative_results: [...new Set(attempts.map(({ entry }) => entry))],
  });
  const unplaced = posts.flatMap((post, at) =>
    post.sections.flatMap(({ heading, blocks }) => {
      const entries = entriesOfBlocks(blocks.filter(isFree));
      return entries.length > 0
        ? { heading: [at > 0 && `Reply ${at}`, heading].filter(Boolean).join(": "), entries }
        : [];
    }),
  );
  return { product, versions, pack, solutions, unplaced };
}
