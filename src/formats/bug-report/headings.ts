import { withoutMarkup } from "./markup.ts";

/** What a section is for, by its heading. The first match decides. */
const ROLES = [
  ["steps", /tried this code/],
  ["other", /^how often/],
  [
    "skip",
    /checklist|validations|preflight|prerequisites|code of conduct|existing issue|terms|contribut|participation|willing|linked prs|^screenshots?|^labels$|^assignees$|^metadata$|a\/b exp|^extensions|severity|priority|before (?:submitting|you)/,
  ],
  [
    "tried",
    /\btried\b|attempt|troubleshooting|(?:did|does) ?n[o'’]t (?:work|help)|ruled out|failed (?:work|fix|approach)/,
  ],
  [
    "workaround",
    /work-? ?arounds?\b|mitigation|temporary (?:fix|solution)|what (?:worked|helped|fixed)|^(?:solution|resolution|fix)$/,
  ],
  [
    "wish",
    /(?:suggested|proposed|possible|potential|requested|desired) (?:fix|solution|change|improvement)|(?:we|i)(?:['’]d| would) like|suggestion|^request|^ask$/,
  ],
  ["symptom", /^expected (?:and|vs\.?) actual|^(?:actual|current) (?:and|vs\.?) expected/],
  ["expected", /expect|should happen/],
  [
    "environment",
    /\bversions?\b|regression|environment(?! variables)|system (?:info|details)|^system$|platform|operating system|^os\b|^meta$|^(?:docker|podman) info|\bgo env\b|terminal|^shell|browser|package manager|subsystem|\bmodel$|architecture|^setup$|install(?:ation)? method/,
  ],
  ["steps", /reproduc|\brepro\b|^steps|what did you do|^code$|example/],
  ["errors", /\berrors?\b|\blogs?\b|output|stack ?trace|traceback|backtrace|exception|console/],
  ["cause", /hypothes|\bcause\b|analysis|diagnosis|why (?:this|it) happens/],
  [
    "symptom",
    /summary|descri|wrong|happen|actual|current behavio|observed|instead|what did you see|problem|symptom|^(?:the )?(?:bug|issue|crash)(?: report)?$|overview|tl;?dr/,
  ],
  [
    "other",
    /^(?:additional|other|extra|more|anything)\b|^(?:evidence|notes?|context|impact|background|related|references|details)\b/,
  ],
] as const;

export type Role = (typeof ROLES)[number][0];

export function roleOf(heading: string): Role | undefined {
  const words = heading
    .toLowerCase()
    .replace(/\([^()]*\)/g, "")
    .replace(/^[^a-z]+|[ :?]{1,3}$/g, "");
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** The words that templates make their headings of. */
const VOCABULARY = new Set(
  `a about actual additional already analysis and any anything are arounds attempted attempts background backtrace be behavior
  behaviour browser bug can cause checklist code condition console context crash current d describe description desired
  details diagnosis did didn do does else environment error errors evidence expect expected extra failed fix fixes
  from go happen happened happening happens have help helped how hypothesis i impact info information instead is issue issues it known last
  like log logs manager message messages meta metadata minimal mitigation more not notes observed of often on operating os other our
  output overview package platform possible preflight prerequisites problem proposed references regression related relevant
  report repro reproduce reproduction required resolution result results root s screenshots see shell shipped should side
  so far solution stack stacktrace steps subsystem suggested summary symptom symptoms system systems t temporary terminal tested that the
  there things this to trace traceback tried troubleshooting used validations ve version versions vs we what why will with work
  workaround workarounds worked working would wrong you your`.split(/\s+/),
);

/** Whether a line with no marks of its own reads as a heading: "Steps to Reproduce", "Vite version". */
export function isTemplateHeading(line: string): boolean {
  if (line.length > 100) return false;
  const text = withoutMarkup(line.replace(/^#+ /, "")).replace(/ \([^()]*\)(?=[:?]?$)|:$/g, "");
  if (/^(?:[A-Za-z][\w.-]* ){1,3}(?:[Vv]ersions?(?: tested on)?|Model)$/.test(text))
    return !/^(?:I|Yes|No|The|Latest|This)\b/.test(text);
  const words = text
    .toLowerCase()
    .split(/[ ,/'’?&-]+/)
    .filter(Boolean);
  return (
    /^[A-Z]/.test(text) &&
    !/^(?:Other|Terminal|Error|Traceback)$/.test(line) &&
    words.every((word) => VOCABULARY.has(word)) &&
    roleOf(text) !== undefined
  );
}
