import { sentence, shortened } from "../pack-text.ts";
import { saysItFailed } from "./attempts.ts";
import { entriesOf, groupsOf, prose } from "./entries.ts";
import type { Line } from "./lines.ts";
import { sentencesOf } from "./markup.ts";
import { isItem, proseOf, type Section } from "./outline.ts";

export interface Workaround {
  title: string;
  action: string;
  steps: string[];
  limitations: string[];
}

const MOST_STEPS = 12;

const IT = String.raw`(?:it|this|that|things|the (?:\w+ ){0,2}(?:issues?|problems?|errors?|crash|build|blocks?|hang|failures?))\b`;
const WORKED = new RegExp(
  [
    String.raw`\bwork-?around(?: for (?:now|me|this|us))?(?: that works| I (?:found|use))?(?::|,| (?:is|was)(?::| to| simply| just| \x60)| works\b)|\bas an? (?:\w+ )?work-?around|\b(?:effective|temporary|found a) work-?around`,
    String.raw`\bwork(?:ed|ing)? around (?:${IT} )?(?:by|with|using)|\b(?:fixed|solved|resolved|avoided) (?:${IT} )?by \w+ing`,
    String.raw`\b(?:fix(?:es|ed)|solve[sd]|resolve[sd]|avoids|clears) ${IT}(?! (?:in|on) )|\b(?:works|worked|helped)(?: fine| again)? for (?:me|us)\b(?! (?:on|in|with) )|\bdid the trick`,
    String.raw`\bwhat (?:worked|helped|helps|fixed)|\bthe (?:fix|solution)(?: for me)? (?:is|was) to|\b(?:goes|went) away (?:if|when|after|with)|\bworks(?: fine| again)? (?:if|after|once) (?:I|you|we|\w+ing)`,
    String.raw`^(?:\w+, )?(?:down|up)grad\w+ .{0,80}\b(?:works?|worked|helps|helped)\b|^\w+ing .{3,120}\b(?:works|worked|helps|helped|makes it work)\b|\b(?:for now|in the meantime|until then),? (?:you can|I|we|use|set|run|pin)\b`,
  ].join("|"),
  "i",
);
const UNSURE =
  /\?$|\b(?:no|any|not a|without a) (?:\w+ )?work-?around|\b(?:would|might|maybe|perhaps|hopefully|could you|can you)\b|\b(?:PR|commit|pull request|patch) #?\w*\d|^#\d|^(?:the|this|that|your) (?:work-?around|fix|solution) (?:also )?work|^(?:thanks|thank you|\+1|confirmed|can confirm)\b/i;
const CAVEAT =
  /\b(?:gotcha|caveat|downside|drawback|but only|only works|note that|be aware|beware|at the cost of|underlying (?:issue|problem)|not (?:ideal|a real fix|recommended))\b/i;
const NO_REMEDY =
  /^(?:(?:We|I)(?: have| also)? (?:filed|opened|reported)|(?:We|I)(?:['’]re|['’]m| are| am) happy|Happy to|Thanks|Thank you|Let me know|None\b|No (?:known |reliable )?work-?around|I (?:have not|haven['’]t) found)/i;

/** Whether a sentence of `text` says that something helped, and says what. */
export function saysItWorked(text: string): boolean {
  return sentencesOf(text).some(
    (one) => one.length < 600 && WORKED.test(one) && !UNSURE.test(one) && !saysItFailed(one),
  );
}

const LEAD_IN =
  /^(?:(?:update|edit|fyi|btw|yeah|yes|for now|for (?:anyone|those|others) [^,]{1,60})[,:]? |(?:as an? |the |my |a )?(?:temporary |current )?(?:work-?around|fix|solution|what (?:helps|helped|worked))(?: for (?:now|me))?(?: is to| was to| is| was|[:,]) |(?:work(?:ed)? around|fixed|solved|resolved) (?:it |this )?by |(?:you can|try|I|we) )+/i;
const VERDICT =
  /(?<=.{12}) (?:(?:fix(?:es|ed)|solve[sd]|resolve[sd]) (?:it|this|the \w+)|works|worked|helps|helped|did the trick|is an? (?:\w+ )?workaround.*)(?: for (?:me|us))?$/;

/** The words of an action without their lead-in, asides and verdict. */
function titleFor(action: string): string {
  const first = (sentencesOf(action)[0] ?? "").replace(/ \([^()]*\)|[.:!]$/g, "");
  const bare = first.replace(LEAD_IN, "").replace(VERDICT, "");
  const lead =
    bare.length > 120
      ? (/^(.{40,120}?)(?:[:;,] | — | (?:so that|because|describing|which) )/.exec(bare)?.[1] ?? bare)
      : bare;
  return shortened(
    lead.replace(/^(?!p?npm|npx|pip|git )[a-z](?=[a-z]+ )/, (letter) => letter.toUpperCase()),
    120,
  );
}

function workaround(action: string, steps: string[], around: Line[]): Workaround {
  const limitations = proseOf(around)
    .flatMap(sentencesOf)
    .filter((text) => CAVEAT.test(text));
  const title = titleFor(prose(action)) || "Workaround from the report";
  // A remedy of one step would otherwise be said twice.
  return {
    title,
    action: steps[0]?.startsWith(prose(action)) ? sentence(title) : prose(action),
    steps,
    limitations: limitations.slice(0, 5).map(prose),
  };
}

function isRemedy([head]: Line[]): boolean {
  return (
    head?.type === "code" ||
    !(NO_REMEDY.test(head?.text ?? "") || (saysItFailed(head?.text ?? "") && !saysItWorked(head?.text ?? "")))
  );
}

/** A procedure is named by its heading where that says something, and otherwise by all its steps. */
function actionOf(heading: string, lines: Line[]): string {
  const named = /: (.{10,})/.exec(heading)?.[1];
  const steps = lines
    .filter(({ type }) => type === "numbered")
    .map(({ text }) => sentencesOf(text)[0]?.replace(/[.:]$/, ""));
  if (named || (steps.length > 1 && lines[0]?.type === "numbered"))
    return named ?? steps.slice(0, MOST_STEPS).join(" → ");
  return proseOf(lines)[0] ?? `\`${lines[0]?.text.split("\n", 1)[0]}\``;
}

/** Bullets are alternatives. A numbered list is one procedure, unless its heading is plural. */
function fromSection({ heading, lines }: Section): Workaround[] {
  const groups = groupsOf(lines).filter(isRemedy);
  const items = groups.filter(([head]) => isItem(head));
  const areAlternatives =
    /arounds|mitigations|options/i.test(heading) || (items.length > 1 && items[0]?.[0]?.type === "bullet");
  const parts = areAlternatives && items.length > 0 ? items : [groups.flat()];
  return parts.slice(0, 10).flatMap((part) => {
    const isIntro = (line: Line): boolean =>
      line.text.endsWith(":") && part.some(isItem) && line === part[0] && !isItem(line);
    const steps = entriesOf(
      part.filter((line) => !isIntro(line) && !(line !== part[0] && line.type === "text" && CAVEAT.test(line.text))),
      MOST_STEPS,
    );
    const action = actionOf(
      parts.length > 1 ? "" : heading,
      part.filter((line) => !isIntro(line)),
    );
    return steps.length > 0 ? workaround(action, steps, part) : [];
  });
}

/** The list or the code that spells out the remedy at `at`. A saved page shows a list as lines under one that ends in a colon. */
function stepsNear(lines: Line[], at: number): Line[] {
  const start = lines.findIndex(
    (line, index) => index > at && index <= at + 4 && (isItem(line) || lines[index - 1]?.text.endsWith(":")),
  );
  const first = lines[start];
  if (
    !first ||
    first.type === "code" ||
    first.type === "quote" ||
    (isItem(lines[at]) && !lines[at]?.text.endsWith(":"))
  )
    return [];
  const rest = lines.slice(start);
  const end = rest.findIndex(
    (line, index) =>
      index > 0 && line.type !== "code" && (isItem(first) ? !isItem(line) && line.depth === 0 : !line.joined),
  );
  return rest.slice(0, end < 0 ? undefined : end);
}

/** A remedy told in passing, as most comments tell it. */
function fromProse({ lines }: Section): Workaround[] {
  const telling = lines.filter((line) => line.type !== "code" && line.type !== "quote" && saysItWorked(line.text));
  const line = telling.find(({ text }) => /^[A-Z][a-z]+ing /.test(text)) ?? telling[0];
  if (!line) return [];
  const at = lines.indexOf(line);
  const sentences = sentencesOf(line.text);
  const index = sentences.findIndex(saysItWorked);
  // "That fixed it" points back at the sentence or the code before it.
  const pointsBack = /^(?:and |now )?(?:it|this|that)\b/i.test(sentences[index] ?? "") && !line.text.endsWith(":");
  const told = sentences.slice(pointsBack ? Math.max(0, index - 1) : index).join(" ");
  const groups = groupsOf(lines.with(at, { ...line, text: told }));
  const own = groups.findIndex((group) => group.some(({ text }) => text === told));
  const spoken = groups.slice(pointsBack && index === 0 ? Math.max(0, own - 1) : own, own + 1).flat();
  const listed = spoken.some(({ type }) => type === "code") ? [] : stepsNear(lines, at);
  const steps = listed.length > 0 ? listed : spoken;
  const saysWhat = !pointsBack || index > 0 || steps.length > 1;
  const action = told.length < 50 && listed.length > 0 ? proseOf(listed)[0] : proseOf(spoken)[0];
  return saysWhat ? [workaround(action ?? told, entriesOf(steps, MOST_STEPS), lines)] : [];
}

/** What one post offers as a way round. A wish for a fix is none. */
export function workaroundsIn(sections: Section[]): Workaround[] {
  const headed = sections
    .filter(({ role }) => role === "workaround")
    .slice(0, 10)
    .flatMap(fromSection);
  if (headed.length > 0) return headed;
  const told = sections.filter(({ role }) =>
    ["lead", "symptom", "other", "cause", "tried", "environment", "steps"].includes(role),
  );
  return told.flatMap(fromProse).filter(({ steps }) => steps.length > 0);
}
