import type { Field } from "./fields.ts";
import { isSameProduct, nameInLabel, type Product } from "./product.ts";
import { saysItWorked } from "./sentences.ts";

export interface ReportedVersions {
  /** Where the problem was seen, oldest first. */
  seen: string[];
  lastWorking?: string;
  fixedIn?: string;
}

const NUMBER =
  /(?<![\d.])\d{1,4}(?:\.\d{1,5}){1,3}(?:-?(?:alpha|beta|rc|canary|nightly|dev|[ab](?=\d))(?:\.?\d{1,4})?)?(?![\d%]|\.\d| ?(?:[KMG]i?B|m?s|sec\w*|x)\b)/g;

const WORKING_LABEL = /last (?:known )?(?:working|good)|worked (?:on|in)|previous(?:ly)? working|^works (?:on|in)/i;
const FIXED_LABEL = /^fix(?:ed)? (?:in|version)/i;
/** A report on a part gives its host's version too, and the part is often named after its host. */
const PART_LABEL = /^(?:extension|plug-?in|add-?on|theme)(?: version)?$/i;
/** The first names what the tracker is for. A bare "Version" may be its host's. */
const OWN_LABELS = [
  PART_LABEL,
  /^(?:cli|app|application|package|library|module|gem|crate|sdk|action|provider|server|affect(?:ed|s)) version/i,
  /^(?:(?:current|exact) )?versions?(?:\(s\)| affected| with regression| info\w*| used)?$|^reported on$|^release$|^(?:what|which) version(?: are you|\?)/i,
];

/** What the words before and after a version say of it. The first match decides. */
const CUES: [kind: "seen" | "working" | "fixed" | "doubted", before: RegExp, after?: RegExp][] = [
  [
    "doubted",
    /(?:\b(?:not|never|will|going to|supposed\w*|hopefully|if|whether|similar)\b|n['’]t)[^.]{0,40}\b(?:fix|resolv|address)[^.]*$/i,
  ],
  [
    "fixed",
    /\b(?:fix(?:ed)?|resolved|addressed|patched|released|shipped|landed)\b.{0,40}\b(?:in|of|with|as|since):? (?:the )?$/i,
    /^,? (?:(?:which|that) )?(?:fixes|resolves|should (?:fix|resolve)|(?:has|with|contains|includes) (?:a|the) fix|is (?:out|released).{0,20}fix)/,
  ],
  [
    "working",
    /(?:(?<!n['’]t |not |stopped |longer )\b(?:work(?:s|ed|ing)?|fine|ok)(?: \w+){0,2}|(?:n['’]t|not) (?:happen|occur|reproduce)) (?:in|on|with|until|up to):? $|\blast (?:working|good).{0,12}$|\b(?:upgrad|updat)\w+ (?:\S+ )?from $|\b(?:downgrad|revert|roll)\w* (?:\S+ ){0,3}to $/i,
    /^,? (?:still )?(?:works|worked|(?:is|was) (?:fine|ok))/,
  ],
  [
    "seen",
    /\b(?:since|as of|starting (?:with|in|from)|(?:introduced|started|broke|broken|regression|same(?: \w+)?|still(?: \w+){0,3}|happens|occurs|reproduc\w+(?: \w+)?|fails|crashes|confirmed) (?:in|on|with)|(?:I['’]m|I am|we are) (?:on|using|running)|(?:since|after) (?:\w+ )?(?:upgrad|updat)\w+ (?:\S+ ){0,4}to) $/i,
    /^ [^.]{0,80}\bfirst (?:observed|seen)/,
  ],
];

const byAge = new Intl.Collator("en", { numeric: true }).compare;

function versionsInField({ value }: Field): string[] {
  const isList = /^v?\d\S*(?:(?:,| and) v?\d\S*)+$/.test(value);
  return (value.replace(/^\S+ => /, "").match(NUMBER) ?? []).slice(0, isList ? 10 : 1);
}

const stated = (fields: Field[], isLabel: (label: string) => boolean): string[] =>
  fields
    .filter(({ label }) => isLabel(label))
    .map(versionsInField)
    .find((found) => found.length > 0) ?? [];

/** The versions that a report's fields give without naming what they are of. */
export const ownVersions = (fields: Field[]): string[] =>
  OWN_LABELS.map((own) => stated(fields, (label) => own.test(label))).find((found) => found.length > 0) ?? [];

/** Each version in a text, with the words before it, less the product's name. */
function* mentionsIn(
  text: string,
  product: Product | undefined,
): Generator<{ version: string; before: string; after: string; isNamed: boolean }> {
  const named = product && new RegExp(`${product.pattern.source}[\`:]* version$`, "i");
  for (const { 0: version, index } of text.matchAll(NUMBER)) {
    const words = text
      .slice(Math.max(0, index - 100), index)
      .replace(/(?:[ ,:(]{0,2}\b(?:version|release):?)?[\s`[("]*(?:go|[v@/]|==)?$/i, "");
    const name = named?.exec(`${words} version`);
    const [isNamed, before] = name ? [true, words.slice(0, name.index)] : [false, `${words} `];
    yield { version, before, after: text.slice(index + version.length, index + 120).replace(/^[`\]]/, ""), isNamed };
  }
}

/** `opening` is the report with its output, less its errors. `sentences` is the prose of the whole thread. */
export function versionsOf(
  product: Product | undefined,
  fields: Field[],
  opening: string,
  sentences: string[],
): ReportedVersions {
  const said = {
    seen: [] as string[],
    doubted: [] as string[],
    working: stated(fields, (label) => WORKING_LABEL.test(label)),
    fixed: stated(fields, (label) => FIXED_LABEL.test(label)),
  };
  const lastStated = said.working[0];
  for (const text of sentences.filter((one) => !one.endsWith("?"))) {
    for (const { version, before, after } of mentionsIn(text, product)) {
      const isSubject = /(?:^|[,;:] |\b(?:but|and|while|released|published|tagged) )$/i.test(before.trimStart());
      const kind = CUES.find(
        ([, precedes, follows]) => precedes.test(before) || (isSubject && follows?.test(after)),
      )?.[0];
      if (kind && !(kind === "seen" && saysItWorked(text, false))) said[kind].push(version);
    }
  }
  const isBroken = (version: string): boolean => !said.working.includes(version) && !said.fixed.includes(version);
  const named = stated(
    fields,
    (label) =>
      !!product &&
      !WORKING_LABEL.test(label) &&
      (nameInLabel(label)
        ? isSameProduct(product, nameInLabel(label) ?? "")
        : product.pattern.exec(label)?.[0] === label),
  );
  const inText = [...mentionsIn(opening.replace(/ (?:-{1,2}version|-[vV])\n/g, " "), product)].filter(
    ({ isNamed, version }) => isNamed && isBroken(version),
  );
  const given =
    [
      stated(fields, (label) => PART_LABEL.test(label)),
      named,
      ownVersions(fields),
      inText.slice(0, 1).map(({ version }) => version),
    ].find((found) => found.length > 0) ?? [];
  // A number far from the reported version belongs to something else.
  const isNear = (version: string): boolean =>
    given.every(
      (one) =>
        Math.abs(Number.parseInt(one, 10) - Number.parseInt(version, 10)) <= Math.max(1, Number.parseInt(one, 10) / 4),
    );
  const seen = [...new Set([...given, ...said.seen.filter(isBroken).filter(isNear)])].slice(0, 20).sort(byAge);
  const [oldest, newest] = [seen[0], seen.at(-1)];
  const working = said.working.filter((one) => isNear(one) && (!oldest || byAge(one, oldest) < 0));
  return {
    seen,
    lastWorking: lastStated ?? working.sort(byAge).at(-1),
    fixedIn: said.fixed.find((one) => isNear(one) && (!newest || byAge(one, newest) > 0)),
  };
}
