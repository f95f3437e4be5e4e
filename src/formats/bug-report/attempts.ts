import { negativeResult } from "../pack-text.ts";
import { entryOf, groupsOf, prose } from "./entries.ts";
import { isOutput } from "./error-lines.ts";
import type { Line } from "./lines.ts";
import { sentencesOf } from "./markup.ts";
import { isItem, proseOf, type Section } from "./outline.ts";

const NOT = "(?:(?:did|does|do|has|have) ?n[o'’]t|never)";
const NO_HELP = String.raw`${NOT} (?:seem to )?(?:help|fix|solve|resolve|change anything|make (?:a|any) difference)|\bno (?:effect|luck|difference|change|success|help|avail)\b|\b(?:none of|neither|nothing)\b[^.]{0,40}\b(?:help|work|fix)|without (?:success|luck)`;
const NO_BETTER = String.raw`${NOT} work|\bsame (?:error|result|problem|issue|thing|crash|behaviou?r)|\b(?:still|also) (?:\w+ )?(?:fail|crash|hang|block|denied|broken|happen|occur|get|there|throw)|\bpersists?\b|\bmade it worse|\b(?:comes|came) back`;
const FAILED = new RegExp(`${NO_HELP}|${NO_BETTER}`, "i");
const UNHELPFUL = new RegExp(NO_HELP, "i");
const REMEDY =
  /^(?:I(?:['’]ve| have)? (?:also |already |even )*tried|(?:Also |Already )?[Tt]ried|(?:Even )?[Aa]fter \w+ing|(?!(?:Some|No|Every|Any)thing|During|Warning|Getting|Seeing|Having|RunningApp|Using|Calling)[A-Z][\w-]+ing)\b/;
const VERDICT = /^[^:]{20,300}: (?:still )?(?:denied|blocked|rejected|refused|fails|failed)(?:\.| [—–-] |$)/;

export function saysItFailed(text: string): boolean {
  return FAILED.test(text);
}

/** Splits "tried X, but Y" and "X: Y" where Y tells how it went. Otherwise the words stay as they are. */
function entryFor(text: string): string {
  const bare = prose(text).replace(
    /^(?:(?:I|We)(?:['’]ve| have)? )?(?:also |already |even )*tried:? (?!to |it |that |this )/i,
    "",
  );
  const cuts = [...bare.matchAll(/,? (?:but|and it|which) |: | (?:[—–→-]|->|=>|--) |; |\. | \((?=[^()]*\)\.?$)/g)];
  const isOpen = (before: string): boolean => (before.match(/[`()]/g)?.length ?? 0) % 2 === 1;
  const tells = (after: string): boolean =>
    FAILED.test(after) || /^(?:denied|blocked|rejected|refused|fail)/i.test(after);
  const cut = cuts.slice(0, 20).find(({ index, 0: mark }) => {
    const before = bare.slice(0, index);
    return index > 8 && !isOpen(before) && !FAILED.test(before) && tells(bare.slice(index + mark.length));
  });
  const attempt = bare.slice(0, cut?.index);
  const result = cut ? bare.slice(cut.index + cut[0].length) : "";
  return negativeResult(
    attempt.replace(/^[a-z](?=[a-z]+(?:ing|ed) )/, (first) => first.toUpperCase()),
    cut?.[0] === " (" ? result.replace(/\)\.?$/, "") : result,
  );
}

function isFailedAttempt(sentence: string, besideWorkaround: boolean): boolean {
  if (sentence.length > 600 || sentence.length < 20 || sentence.endsWith("?") || isOutput(sentence)) return false;
  // With no subject of its own, it says nothing once it stands alone.
  if (/^(?:(?:But|Unfortunately|Sadly),? )?(?:it|this|that|none|neither|nothing|no luck)\b/i.test(sentence))
    return false;
  if (UNHELPFUL.test(sentence) || VERDICT.test(sentence)) return true;
  return (
    FAILED.test(sentence) &&
    (REMEDY.test(sentence) || (besideWorkaround && /\bstill\b/.test(sentence) && /\bI\b/.test(sentence)))
  );
}

/** The list that follows "Things I tried:". */
function announcedList(lines: Line[]): Line[] {
  const at = lines.findIndex(
    ({ type, text }) => type !== "code" && /\btried\b(?! (?:this|to|the following code))[^.]{0,60}:$/i.test(text),
  );
  const rest = at < 0 ? [] : lines.slice(at + 1);
  const end = rest.findIndex((line) => !isItem(line));
  return rest.slice(0, end < 0 ? undefined : end);
}

function listedAttempts(lines: Line[], worked: (text: string) => boolean): string[] {
  const listed = lines.some(isItem) ? groupsOf(lines).filter(([head]) => isItem(head)) : groupsOf(lines);
  return listed
    .map((group) =>
      entryOf(
        group.map((line) =>
          line.type === "code" ? { ...line, type: "text", text: `\`${line.text.split("\n", 1)[0]}\`` } : line,
        ),
      ),
    )
    .filter((text) => !worked(text) && !text.endsWith(":") && !/^(?:none|neither|nothing)\b/i.test(text));
}

/** What one post says was tried in vain. `worked` tells which of the listed attempts did help. */
export function attemptsIn(sections: Section[], worked: (text: string) => boolean): string[] {
  const besideWorkaround = proseOf(sections.flatMap(({ lines }) => lines)).some(worked);
  return sections
    .flatMap(({ role, lines }) => {
      if (role === "tried") return listedAttempts(lines, worked);
      if (role === "expected" || role === "wish" || role === "errors") return [];
      const list = announcedList(lines);
      const sentences = proseOf(lines.filter((line) => !list.includes(line))).flatMap(sentencesOf);
      const failed = sentences.flatMap((text, index) => {
        const next = sentences[index + 1] ?? "";
        const isAnswered =
          /\btried\b/i.test(text) && !FAILED.test(text) && !text.endsWith(":") && next.length < 60 && FAILED.test(next);
        return isAnswered
          ? `${text} ${next}`
          : isFailedAttempt(text, besideWorkaround) && !text.endsWith(":") && !worked(text)
            ? text
            : [];
      });
      return [...listedAttempts(list, worked), ...failed];
    })
    .slice(0, 20)
    .map(entryFor);
}
