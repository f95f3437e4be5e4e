import { sentencesIn } from "../bug-report/blocks.ts";
import { namesCollection, roleOfLabel } from "../bug-report/headings.ts";
import { LINE_LEVEL, sectionsOf } from "../bug-report/sections.ts";
import { advises } from "../bug-report/sentences.ts";
import { outputsOfSections, signaturesOfOutputs } from "../bug-report/signatures.ts";
import { outputsInHeading } from "../bug-report/tool-output.ts";
import { hasLabel, type Topic } from "./outline.ts";

const ASIDE =
  /^(?:(?:table of )?contents|on this page|introduction|about|next steps|feedback|licen[cs]e|contributing|(?:still |get(?:ting)? |need |more |further |additional )+(?:stuck|help|support|resources|having \w+)|(?:report|fil)(?:ing|e)? (?:an? )?(?:bug|issue)s?|contact|support|resources|before you)\b.{0,20}$/i;
const TROUBLE =
  /\?$|\b(?:errors?|fail\w*|cannot|unable|not|no|never|\w+n['’]t|missing|denied|refuse\w*|crash\w*|hangs?|stuck|slow|broken|timeout|times? out|invalid|wrong|too \w+)\b/i;

const signatures = new WeakMap<Topic, string | undefined>();

function signatureOf(topic: Topic): string | undefined {
  if (!signatures.has(topic)) {
    const outputs = [...outputsOfSections(sectionsOf(topic.blocks, true)), ...outputsInHeading(topic.title, true)];
    signatures.set(topic, signaturesOfOutputs(outputs)[0]?.signature);
  }
  return signatures.get(topic);
}

const isProblem = (topic: Topic): boolean =>
  hasLabel(topic, "fix", "symptom", "cause", "errors") || !!signatureOf(topic);
const holdsProblem = (topic: Topic): boolean => isProblem(topic) || topic.children.some(holdsProblem);
const tellsOfTrouble = (topic: Topic): boolean =>
  isProblem(topic) || TROUBLE.test(topic.title) || namesCollection(topic.title) || topic.children.some(tellsOfTrouble);

/** Whether the topics under it are only its parts, such as a fix for each system. */
function isOneProblem(topic: Topic): boolean {
  const { children, title } = topic;
  if (children.length === 0) return true;
  const own = signatureOf(topic);
  const [other, ...more] = children.filter((child) => holdsProblem(child) && !(own && own === signatureOf(child)));
  const questions = children.filter((child) => child.title.endsWith("?"));
  if (!other && isProblem(topic) && !namesCollection(title, true)) return questions.length < 2;
  if (namesCollection(title) || more.length > 0) return false;
  const givesFix = !!topic.parent && sentencesIn(topic.blocks).some(advises);
  if (!other)
    return (
      children.filter(tellsOfTrouble).length < 2 &&
      (TROUBLE.test(title) || givesFix || children.every(({ level }) => level >= LINE_LEVEL))
    );
  // The one heading that holds the error may stand under the one that names the problem.
  const namesProblem = TROUBLE.test(title) || isProblem(topic) || (title !== "" && other.level >= LINE_LEVEL);
  return namesProblem && !own && !hasLabel(topic, "fix");
}

/** A problem, with or without the topics under it, or text that is none. */
export interface FoundTopic {
  topic: Topic;
  as: "whole problem" | "problem" | "other text";
}

/** In a list of problems, which `isListed` says, a topic is one even if nothing else tells. */
export function findProblems(topic: Topic, isListed = true): FoundTopic[] {
  const { children, title, blocks, parent } = topic;
  if (blocks.length + children.length === 0 && !signatureOf(topic)) return [];
  const isAside =
    (ASIDE.test(title) && !holdsProblem(topic)) ||
    (!!parent && !!roleOfLabel(title) && children.length === 0 && !signatureOf(topic));
  if (isAside || !(isListed || tellsOfTrouble(topic))) return [{ topic, as: "other text" }];
  if (isOneProblem(topic)) return [{ topic, as: "whole problem" }];
  const hasOwn = namesCollection(title) || !parent ? hasLabel(topic, "fix") : isProblem(topic);
  const own: FoundTopic[] = blocks.length > 0 ? [{ topic, as: hasOwn ? "problem" : "other text" }] : [];
  const mostTell = 2 * children.filter(tellsOfTrouble).length >= Math.max(children.length, 3);
  const listsProblems = (isListed && !!parent) || namesCollection(title) || mostTell;
  return [...own, ...children.flatMap((child) => findProblems(child, listsProblems))];
}
