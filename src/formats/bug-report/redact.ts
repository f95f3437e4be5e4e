import { isSharedAccount } from "../../model/privacy/home-paths.ts";
import { HOST_RULES } from "../../model/privacy/hosts.ts";
import { wordSet } from "../../model/privacy/rule.ts";
import { findSpans } from "../../model/privacy/spans.ts";
import { escapeRegExp } from "../../model/text.ts";

const MOST_NAMES = 100;

/** Names that are words too. Replacing these everywhere would turn "max retries exceeded" into nonsense. */
const WORDS = wordSet(`
  max mark will bill rob pat don art sam ray jan may june april august grant chase frank jack drew page lane hunter
  long young king black white green brown gray dean miles ruby java linux apple mac macbook dell lenovo asus owner
  main data code server client error system master support ghost reporter commenter maintainer author desktop cloud
`);

const IDS = [
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  /\b(?:toolu|srvtoolu|req|msg|sess|session|call|run|thread|acct|cus|org|user|resp|chatcmpl)[_-](?=[A-Za-z]{0,40}\d)[A-Za-z\d]{14,}/g,
  /(?<=\b(?:session|request|trace|correlation|feedback|conversation|account|org|organi[sz]ation|machine|device|tenant|user|diagnostics?)[ _-]?id\b[*"'`]{0,2}[:= ][*"'` ]{0,4})(?=[\w-]{0,40}\d)[\w-]{6,}/gi,
  /(?<=\barn:aws:[\w-]{1,30}:[\w-]{0,20}:)\d{12}/g,
];

const PROMPT =
  /(?<=^|[[( ])([a-z][\w.-]{1,31})@([\w.-]{1,63})(?=:[~/][^\n]{0,200}[$#]| [^\s@]{1,80} ?[%$\]]| MINGW)/gim;
const STATED_USER = /\b(?:USER|USERNAME|LOGNAME)=["']?([\w.-]{2,32})/g;
const UNAME =
  /(?<=\b(?:Linux|Darwin) )(?!kernel|version|mint|x64|x86|arm)[a-z][\w.-]{1,63}(?= \d+\.\d+\.\d+\S* (?:#\d|Darwin))/gi;
const MENTION = /(?<=^|[\s(])@[A-Za-z][\w-]{1,38}(?=[,:!?)]|\.?(?: |$))/g;

const INTERNAL_NAMES = new Set(HOST_RULES.map(({ name }) => name));

/** Replaces whatever the privacy guard would object to. */
export function redactFindings(text: string, keepInternalNames: boolean): string {
  let at = 0;
  const spans = findSpans(text).filter(({ rule }) => !(keepInternalNames && INTERNAL_NAMES.has(rule)));
  const parts = spans.map(({ start, end, placeholder }) => {
    const kept = text.slice(at, start);
    at = end;
    return kept + placeholder;
  });
  return parts.join("") + text.slice(at);
}

function namesIn(text: string, people: string[]): string[] {
  const homes = findSpans(text).filter(({ rule }) => rule === "home path");
  const names = [
    ...homes.map(({ start, end }) => text.slice(start, end)),
    ...[...text.matchAll(PROMPT), ...text.matchAll(STATED_USER)].map(([, name = ""]) => name),
    ...people,
  ];
  return [...new Set(names)].filter((name) => name && !isSharedAccount(name)).slice(0, MOST_NAMES);
}

function namesPattern(names: string[]): string {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  return `(?:${longestFirst.map(escapeRegExp).join("|") || "(?!)"})`;
}

function standingAlone(names: string[]): RegExp {
  return new RegExp(String.raw`(?<![\p{L}\d])${namesPattern(names)}(?![\p{L}\d])`, "giu");
}

/** Repositories named as `person/repository`, where the name is distinctive enough to replace everywhere. */
function projectsOf(text: string, names: string[]): string[] {
  const owned = new RegExp(
    String.raw`(?:^|[\s(\x60]|github\.com[/:])${namesPattern(names)}/([A-Za-z\d]+(?:[-_][A-Za-z\d]+)+)`,
    "g",
  );
  return [...new Set([...text.matchAll(owned)].map(([, project = ""]) => project.slice(0, 100)))].slice(0, MOST_NAMES);
}

/**
 * Learns the private names in a whole thread, and gives a function that replaces them in any part of it.
 * `publicNames`, such as the product's, are left alone even when somebody's account or folder has the same name.
 */
export function redactorFor(
  whole: string,
  people: string[],
  publicNames: string[],
  keepInternalNames: boolean,
): (text: string) => string {
  const isPrivate = (name: string): boolean => !publicNames.some((known) => known.toLowerCase() === name.toLowerCase());
  const names = namesIn(whole, people).filter(isPrivate);
  const projects = standingAlone(projectsOf(whole, names).filter(isPrivate));
  const anywhere = standingAlone(names.filter((name) => name.length > 2 && !WORDS.has(name.toLowerCase())));
  const asAccount = new RegExp(
    String.raw`(?<=@|-Users-|-home-|\b(?:user|USER|role|owner)[ =]["']?)${namesPattern(names)}\b`,
    "g",
  );
  return (text) =>
    (keepInternalNames ? [] : IDS)
      .reduce((rest, id) => rest.replace(id, "<id>"), redactFindings(text, keepInternalNames))
      .replace(PROMPT, "user@host")
      .replace(UNAME, "host")
      .replace(projects, "my-project")
      .replace(anywhere, "user")
      .replace(asAccount, "user");
}

/** Prose without the people that it addresses. Code is not for this: there `@name` is a decorator. */
export function withoutMentions(prose: string): string {
  return prose
    .replace(/^@[\w-]+[,:]? /, "")
    .replace(MENTION, (name) =>
      /^@[A-Z][a-z]+(?:[A-Z][a-z]+)*$|^@(?:import|media|apply|latest|next)$/.test(name) ? name : "@user",
    );
}
