const WHEN = String.raw`(?:on )?(?:(?:\d+|an?) \w+ ago|yesterday|last \w+|now|[A-Z][a-z]{2,8} \d{1,2}(?:, \d{4})?|\d{4}-\d\d-\d\d)`;
const BYLINE = new RegExp(
  String.raw`^@?([\w-]{1,39}(?:\[bot\])?)(?: bot)?(?: \(?[A-Za-z]+\)?)?(?: commented| opened(?: this issue)?| ·(?: \w+ ·)?) ${WHEN}(?:$| [·•]| via )`,
);

/** Who wrote the post that this line opens, as an issue page or `gh issue view --comments` shows it. */
export function bylineOf(line: string): string | undefined {
  return (BYLINE.exec(line) ?? /^author:\t(\S+)/.exec(line))?.[1];
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`, "u");

/** The badge or number that stands right under an issue's title. */
export const STATE = anyOf(String.raw`#\d+`, "Open", "Closed(?: as [a-z ]+)?", "Status (?!\\d)[A-Z][\\w /—-]{2,40}");

const FURNITURE = anyOf(
  STATE.source,
  "Skip to content|Navigation Menu|Toggle navigation|Sign (?:in|up)|New issue|Jump to bottom|Issue body actions",
  "Copy link|Copy|Loading(?:…|\\.{3})?|All reactions|More actions|Edits?|Verified|Sorry, something went wrong\\.|Uh oh!",
  "There was an error while loading\\. Please reload this page\\..{0,3}",
  "The text was updated successfully, but these errors were encountered:",
  "Author|Contributor|Member|Collaborator|Owner|Activity|No one assigned|None yet|No milestone|No labels",
  String.raw`(?:Activity )?\d+ [Cc]omments?(?: · .*)?|\d+ participants?|\d+ tasks?(?: done)?|(?:Last )?edited by .{1,60}`,
  "Maintainer reply .{1,60}|Workaround [✓✗—].{0,60}|Workaround (?:None|Not) [a-z ]{1,30}|View original on .{1,20}|.{1,60} ↗",
  String.raw`(?:React with .{1,30}|[\p{Extended_Pictographic}\ufe0f\d ]{0,30}\p{Extended_Pictographic}[\ufe0f\d ]{0,9})(?:.{1,200} reacted with .*)?`,
  String.raw`(?:@?\S+ ){0,3}(?:added|removed|closed|reopened|mentioned|referenced|self-assigned|assigned|locked|linked|changed) .{1,160} ${WHEN}`,
  "closed this as .{1,30}|mentioned this|added a commit that references this issue",
  String.raw`(?:state|labels|comments|assignees|projects|milestone|number|association|edited|status):(?:\t.*)?|--`,
);

/** What a site shows around a report, and what nobody wrote. */
export function isFurniture(line: string): boolean {
  return line.length < 300 && FURNITURE.test(line);
}

/** Nothing after this line belongs to the thread. */
export const END_OF_PAGE = anyOf(
  "Sign up for free\\s*to join this conversation.*",
  "Showing cached comments.*",
  "Add a comment|Footer(?: navigation)?|© \\d{4} GitHub.*",
);

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** Only dates that can be read one way. */
export function openedOn(text: string): string | undefined {
  const [, name = "", day = "", year] =
    /\b(?:opened|commented)(?: this issue)?(?: on)? ([A-Z][a-z]{2})[a-z]{0,6} (\d{1,2}), (\d{4})/.exec(text) ?? [];
  const month = MONTHS.indexOf(name) + 1;
  return month > 0 ? `${year}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}` : undefined;
}
