import { negativeResult } from "../pack-text.ts";
import { entryOf, groupsOf, isItem, isProse, sentencesIn, type TextBlock } from "./blocks.ts";
import type { BugReport, Post } from "./report.ts";
import type { Section } from "./sections.ts";
import { actionIn, advises, agrees, attemptEntry, saysItFailed, saysItWorked, titleOfAction } from "./sentences.ts";
import {
  type DraftSolution,
  fixSections,
  solutionInAdvice,
  solutionOf,
  solutionsOfFix,
  solutionThatWorked,
} from "./solutions.ts";

export interface ReadPost extends Post {
  sections: Section[];
  blocks: TextBlock[];
  /** The earlier post that it quotes, or whose author it names. */
  repliesTo?: ReadPost;
}

/** `blocks` are those that say nothing else. */
type Attempt = { entry: string; blocks: TextBlock[] };
type Verdict = { worked: boolean; text: string; by: ReadPost };

const ASKS_FOR_MORE =
  /\b(?:share|paste|provide|post|attach|send (?:me|us)|output of|which version|reproduc\w+|reopen|(?:new|separate|an) issue|PR|pull request)\b/i;
const asks = (text: string): boolean => text.endsWith("?") || ASKS_FOR_MORE.test(text);

const givesAdvice = ({ blocks }: ReadPost): boolean => sentencesIn(blocks).some((text) => advises(text) && !asks(text));

/** Even a question suggests something if it names an action, a setting or a command. */
const suggests = ({ blocks }: ReadPost): boolean =>
  !sentencesIn(blocks).every((text) => ASKS_FOR_MORE.test(text) || !(advises(text) || text.includes("`")));

/** Whether a sentence is about `advice`: it names no action, points back at that one, or repeats a word of it. */
function isAbout(text: string, advice: ReadPost): boolean {
  const [, ...words] =
    titleOfAction(text)
      .toLowerCase()
      .match(/[\w.-]+/g) ?? [];
  const own = words.filter((word) => !/^(?:\w{1,3}|that|this|your|suggestion|command|advice)$/.test(word));
  const repeats = own.length === 0 || own.some((word) => advice.text.toLowerCase().includes(word));
  return !actionIn(text) || (repeats && sentencesIn(advice.blocks).some(advises));
}

/** What later posts said of each suggestion. Only the reporter can say that one failed. */
function verdictsOf([report, ...replies]: ReadPost[]): Map<ReadPost, Verdict> {
  const verdicts = new Map<ReadPost, Verdict>();
  let suggestion: ReadPost | undefined;
  for (const post of replies) {
    const isReporter = post.author !== undefined && post.author === report?.author;
    const sentences = sentencesIn(post.blocks);
    const target = post.repliesTo ?? (isReporter ? suggestion : undefined);
    const isShort = post.text.length < 200 && post.blocks.every(isProse);
    const thanks = isReporter && target && suggests(target) && isShort && agrees(post.text) ? post.text : undefined;
    const text = sentences.find((one) => (isReporter && saysItFailed(one)) || saysItWorked(one, true)) ?? thanks;
    if (text && target && isAbout(text, target)) verdicts.set(target, { worked: !saysItFailed(text), text, by: post });
    if (isReporter && text) suggestion = undefined;
    else if (
      !isReporter &&
      ((suggests(post) && !text) || sentences.some(advises) || !(suggestion || text || asks(post.text)))
    )
      suggestion = post;
  }
  return verdicts;
}

/** What a section says was tried in vain: under its heading, in a list that it announces, or in passing. */
function attemptsIn({ role, blocks }: Section): Attempt[] {
  let isListed = role === "tried";
  const hasItems = blocks.some(isItem);
  return groupsOf(blocks).flatMap((group): Attempt[] => {
    const sentences = sentencesIn(group);
    if (isListed && (isItem(group[0]) || !hasItems) && !sentences.some((text) => saysItWorked(text, false)))
      return [{ entry: attemptEntry(entryOf(group)), blocks: group }];
    isListed = role === "tried" || (hasItems && /\btried\b(?! this| to)[^.]{0,60}:$/i.test(group[0]?.text ?? ""));
    return sentences.flatMap((text, at) => {
      const next = sentences[at + 1] ?? "";
      const told = !saysItFailed(text) && next.length < 60 && !actionIn(next) ? `${text} ${next}` : text;
      if (!saysItFailed(told) || /[?:]$|^(?:If|When)\b/.test(text)) return [];
      const isDeed = actionIn(text)?.isAdvice === false || /\btried \w{3}/i.test(text);
      return isDeed ? { entry: attemptEntry(told), blocks: told.trim() === entryOf(group) ? group : [] } : [];
    });
  });
}

/** Advice counts as a fix only in a post that `isTrusted`. */
function solutionsIn(
  post: ReadPost,
  isReply: boolean,
  isTrusted: boolean,
  errors: Set<TextBlock | undefined>,
): DraftSolution[] {
  const labelled = fixSections(post.sections).flatMap(solutionsOfFix);
  if (labelled.length > 0) return labelled;
  if (post.isAnswer) return solutionsOfFix({ heading: "", role: "fix", blocks: post.blocks });
  const mayHoldFix = ({ role, blocks }: Section): boolean =>
    role === "cause" ? sentencesIn(blocks).some(advises) : !["expected", "wish", "steps", "checks"].includes(role);
  const told = post.sections.filter(mayHoldFix).map(({ blocks }) => blocks);
  const worked = (isReply ? [told.flat()] : told).map((blocks) => solutionThatWorked(blocks, isReply)).find(Boolean);
  const advice = isTrusted ? solutionInAdvice(told.flat(), errors) : undefined;
  const solution = isReply ? (worked ?? advice) : (advice ?? worked);
  return solution ? [{ ...solution, key: "" }] : [];
}

/** A thread's fixes, those that were confirmed first, and what was tried in vain. `errors` are the blocks with its errors. */
export function remediesOf(
  { kind, closed }: BugReport,
  posts: ReadPost[],
  errors: Set<TextBlock | undefined>,
): { solutions: DraftSolution[]; attempts: Attempt[] } {
  const verdicts = verdictsOf(posts);
  const confirmations = new Set([...verdicts.values()].map(({ by }) => by));
  // With nothing said to have worked, the last advice is what closed it.
  const isSettled = posts.some(({ isAnswer, blocks }) => isAnswer || solutionThatWorked(blocks, true));
  const closer = closed && !isSettled ? posts.slice(1).slice(-3).findLast(givesAdvice) : undefined;
  const mayTell = ({ role }: Section): boolean =>
    kind === "page" ? role === "tried" : !["expected", "wish", "errors", "fix"].includes(role);
  const attempts = posts.flatMap(({ sections, isAnswer }) =>
    isAnswer ? [] : sections.filter(mayTell).flatMap(attemptsIn),
  );
  const [confirmed, others]: [DraftSolution[], DraftSolution[]] = [[], []];
  for (const [at, post] of posts.entries()) {
    if (confirmations.has(post) && post.blocks.length === 1) continue;
    const verdict = verdicts.get(post);
    const isTrusted =
      at === 0 ? kind === "page" : !!verdict || post === closer || (!!post.isEndorsed && givesAdvice(post));
    const found = solutionsIn(post, at > 0, isTrusted, errors);
    if (found.length === 0 && verdict?.worked && post.blocks.length > 0)
      found.push({ ...solutionOf(post.blocks), key: "" });
    for (const [index, solution] of found.entries()) {
      const key = solution.key === undefined ? undefined : `${post.key ?? at} ${solution.key || index}`;
      const claims = [post.claim ?? [], verdict?.worked ? "A later post says that it worked." : []].flat();
      const isRefuted =
        verdict?.worked === false && !sentencesIn(solution.blocks).some((text) => saysItWorked(text, false));
      if (isRefuted) attempts.push({ entry: negativeResult(solution.title, verdict.text), blocks: [] });
      else (post.isAnswer || verdict?.worked ? confirmed : others).push({ ...solution, key, claims });
    }
  }
  return { solutions: [...confirmed, ...others], attempts };
}
