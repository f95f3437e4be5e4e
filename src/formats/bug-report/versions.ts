import { mentionOf, type Product } from "./known-products.ts";
import type { Field } from "./markup.ts";

export interface Versions {
  /** Where the problem was seen, oldest first. */
  seen: string[];
  lastWorking?: string;
  fixedIn?: string;
}

const NUMBER = String.raw`\d{1,4}(?:\.\d{1,5}){1,3}(?:-?(?:alpha|beta|rc|canary|nightly|dev|[ab](?=\d))(?:\.?\d{1,4})?)?(?![\d%]|\.\d| ?(?:[KMG]i?B|m?s|sec\w*|x)\b)`;
const BARE = new RegExp(String.raw`(?<![\d.])${NUMBER}`, "g");

const WORKING_LABEL =
  /last (?:known )?(?:working|good)|(?:it )?worked (?:on|in)|previous(?:ly)? working|^works (?:on|in)/i;
const FIXED_LABEL = /^fix(?:ed)? (?:in|version)/i;
const OWN_LABEL =
  /^(?:(?:cli|app|affected|current|package|library|server|exact) )?versions?(?:\(s\)| affected| with regression| info\w*| used)?$|^reported on$|^release$|^(?:what|which) version(?: are you|\?)/i;

/** An upgrade that brought the problem, as opposed to one that ended it. */
const UPGRADE = String.raw`\b(?:upgrad|updat)(?:ed|ing|e) (?!.{0,120}\b(?:fix|solve|resolve|works|gone|went away))(?<=(?:after|since|I|we|just|recently) (?:the )?\w+ )`;

/** Phrases that say something of a version. `§` stands for it, with the product's name or none. */
const PHRASES = {
  working: [
    "(?<!n['’]t |not |never |stopped |longer )\\b(?:work(?:s|ed|ing)?|fine|passe[sd]|ok(?:ay)?)(?: (?:fine|well|correctly|perfectly|as expected|again))? (?:in|on|with|under|until|up to|through):? §",
    "§,? (?:(?:still|it|this) )?(?:works|worked|is fine|was fine|is ok|is not affected|is unaffected|does not have|doesn['’]t have)\\b",
    "\\blast (?:known )?(?:working|good)(?: version| release)?(?: is| was|:)? §",
    "\\b(?:downgrad|revert|roll|pinn|go)\\w{0,4} (?:\\S+ ){0,3}?to §[^.]{0,40}?(?<!n['’]t |not )\\b(?:fix|work|solve|resolve|help)",
    `${UPGRADE}(?:\\S+ )?from § to`,
    "(?:n['’]t|not) (?:happen|occur|reproduce|present|reproducible) (?:in|on|with) §",
  ],
  fixed: [
    "\\b(?:fixed|resolved|addressed|fix (?:\\w+ ){0,2}?(?:released|shipped|landed|available|included|out|is))(?: this| it)? (?:in|as of|with|since):? (?:the )?§",
  ],
  seen: [
    "\\b(?:since|as of|starting (?:with|in|from)|(?:introduced|started|began|broke|broken|regress(?:ed|ion)) (?:in|with)) §",
    `${UPGRADE}(?:\\S+ ){0,4}?to §`,
    "\\b(?:same(?: \\w+){0,2}|still(?: \\w+){0,3}|happens|happening|occurs|reproduc\\w{1,4}(?: this| it)?|fails|failing|crashes|seeing this|confirmed|tested) (?:in|on|with) §",
    "^§ [^.]{0,80}\\bfirst (?:observed|seen|noticed)",
    "\\b(?:I['’]m|I am|we are|we['’]re) (?:on|using|running) §",
  ],
};

const DOUBTED =
  /\?$|\b(?:not|never|will|going to|supposed(?:ly)?|hopefully|if|whether|claim\w*|thought|was told|similar)\b[^.]{0,40}\b(?:fix|resolv|address)|n['’]t (?:\w+ ){0,2}(?:fix|resolv)/i;

const byAge = new Intl.Collator("en", { numeric: true }).compare;
const majorOf = (version: string): number => Number.parseInt(version, 10);

function versionAfter(mention: string): string {
  return String.raw`${mention}\x60?[ ,:]{0,2}(?:\(?version:? )?(?:go|[v@/]|==)?\x60?v?(${NUMBER})`;
}

function captured(texts: string[], source: string): string[] {
  const pattern = new RegExp(source, "gi");
  return texts.flatMap((text) => [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []));
}

/** The versions that a form's fields give. A bare "Version" may be repeated for other parts, so its first counts. */
function statedIn(fields: Field[], mention: string): { seen: string[]; working: string[]; fixed: string[] } {
  const numbers = ({ value }: Field): string[] => {
    const named = captured([value], versionAfter(mention));
    const listed = /^v?\d\S*(?:(?:,| and) v?\d\S*)+$/.test(value);
    return named.length > 0 ? named : (value.replace(/^\S+ => /, "").match(BARE) ?? []).slice(0, listed ? 10 : 1);
  };
  const first = (test: (label: string) => boolean): string[] =>
    fields
      .filter(({ label }) => test(label))
      .map(numbers)
      .find((found) => found.length > 0) ?? [];
  const named = new RegExp(`^${mention}(?: (?:--)?versions?\\b.*)?$|version of ${mention}`, "i");
  const own = first((label) => named.test(label) && !WORKING_LABEL.test(label));
  return {
    seen: own.length > 0 ? own : first((label) => OWN_LABEL.test(label)),
    working: first((label) => WORKING_LABEL.test(label)),
    fixed: first((label) => FIXED_LABEL.test(label)),
  };
}

/** `opening` is the title and the report with its pasted output; `sentences` is the prose of the whole thread. */
export function versionsOf(
  product: Product | undefined,
  fields: Field[],
  opening: string[],
  sentences: string[],
): Versions {
  const mention = product ? mentionOf(product) : "(?!)";
  const stated = statedIn(fields, mention);
  const numbered = sentences.filter((text) => /\d\.\d/.test(text));
  const slot = String.raw`\[?(?:${versionAfter(mention)}|(?<![\w.]|[A-Z]\w{1,20} (?<=(?:OS|Windows|Ubuntu|Node|Python|Chrome) ))(?:version |release )?\x60?v?(${NUMBER}))\x60?`;
  const said = (kind: keyof typeof PHRASES, texts = numbered): string[] =>
    PHRASES[kind].flatMap((phrase) =>
      captured(
        texts,
        phrase.replace("§", () => slot),
      ),
    );
  const working = [...stated.working, ...said("working")];
  const fixed = [
    ...stated.fixed,
    ...said(
      "fixed",
      numbered.filter((text) => !DOUBTED.test(text)),
    ),
  ];
  const isBroken = (version: string): boolean => !working.includes(version) && !fixed.includes(version);
  const given =
    stated.seen.length > 0 ? stated.seen : captured(opening, versionAfter(mention)).filter(isBroken).slice(0, 1);
  // A number far from the reported version belongs to something else.
  const isNear = (version: string): boolean =>
    given.every((one) => Math.abs(majorOf(one) - majorOf(version)) <= Math.max(1, majorOf(one) / 4));
  const seen = [...new Set([...given, ...said("seen").filter(isBroken).filter(isNear)])].slice(0, 20).sort(byAge);
  const [oldest, newest] = [seen[0], seen.at(-1)];
  return {
    seen,
    lastWorking:
      stated.working[0] ??
      working
        .filter((one) => isNear(one) && (!oldest || byAge(one, oldest) < 0))
        .sort(byAge)
        .at(-1),
    fixedIn: fixed.find((one) => isNear(one) && (!newest || byAge(one, newest) > 0)),
  };
}
