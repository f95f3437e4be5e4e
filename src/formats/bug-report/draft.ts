import { Refusal } from "../../model/errors.ts";
import { WebUrl } from "../../model/fields.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { type SectionKey, section } from "../../model/pack/sections.ts";
import { checkRecord, type RecordInput } from "../../model/records/input.ts";
import { oneLine, shortened } from "../pack-text.ts";
import { isProse, sentencesIn, textBlocks } from "./blocks.ts";
import { factsOf, type ReportFacts } from "./facts.ts";
import { draftId } from "./ids.ts";
import { CUT_MARK, plainMarkdown, plainText } from "./plain-markdown.ts";
import { KNOWN_NAMES, repositoryOf } from "./product.ts";
import { recordOf, unplacedText, withUnplaced } from "./record.ts";
import { redactFindings, redactorFor, withoutMentions } from "./redact.ts";
import type { BugReport, Post } from "./report.ts";
import { sectionsOf } from "./sections.ts";
import type { ReadPost } from "./thread.ts";

export interface Draft {
  /** It imports as it is. */
  record: RecordInput;
  file: string;
  /** Where it starts in its file, and the headings that it stands under. */
  line: number;
  headings: string[];
  /** Without a signature lookup cannot find it, and without a fix it has nothing to say. */
  lacks: ("signature" | "fix")[];
  /** All that the editor has to find out or decide, as sentences. */
  notes: string[];
}

const LONGEST_TITLE = 200;
const TITLE_PREFIX =
  /^\s*(?:\[(?:bug|bug report|issue|regression|crash)\]:? ?|bug(?: report)?: |\p{Extended_Pictographic}\ufe0f? ?){1,3}/iu;
const MOST_POSTS = 300;
/** Past this, a post is a log. Its start holds the report, and its end the failure. */
const MOST_LINES = 3000;

/** The earlier post that this one quotes, or whose author it names. */
function addressee(text: string, earlier: Post[]): number {
  const quote = /^> ?(.{15,60})/m.exec(text)?.[1];
  const named = /@([\w-]+)/.exec(text.replace(/^>.*/gm, ""))?.[1];
  const quoted = quote ? earlier.findIndex((post) => post.text.includes(quote)) : -1;
  return quoted < 0 && named ? earlier.findLastIndex(({ author }) => author === named) : quoted;
}

function readPost(post: Post, text: string, isPage: boolean): ReadPost {
  const all = text.replace(/<pre[^<>]*>(?:<code[^<>]*>)?|(?:<\/code>)?<\/pre>/g, "\n```\n").split("\n");
  const lines =
    all.length > MOST_LINES ? [...all.slice(0, MOST_LINES / 2), CUT_MARK, ...all.slice(-MOST_LINES / 2)] : all;
  const blocks = textBlocks(plainMarkdown(lines.join("\n")));
  const spoken = blocks.map((block) =>
    isProse(block) && !isPage ? { ...block, text: withoutMentions(block.text) } : block,
  );
  const sections = sectionsOf(spoken, isPage);
  return { ...post, text, sections, blocks: sections.flatMap((section) => section.blocks) };
}

function notesOf(report: BugReport, facts: ReportFacts, wasRedacted: boolean, wasCut: boolean): string[] {
  const { product, versions, pack, solutions, unplaced } = facts;
  const isBugReport = report.kind === "bug_report";
  const lacks = (key: SectionKey): boolean => section(pack, key).length === 0;
  const notes: [applies: boolean, note: string][] = [
    [!report.title, "It has no title. Its first error or sentence stands in for one."],
    [!product, "The product could not be told."],
    [lacks("exact_signature"), "No exact error text was found. Lookup cannot find the record without one."],
    [solutions.length === 0, "No fix or workaround was found, so the draft has no solution."],
    [isBugReport && lacks("observed_symptom"), "No description of the symptom was found."],
    [isBugReport && versions.seen.length === 0, "No affected version was found."],
    [isBugReport && !versions.fixedIn && !report.closed, "No version with a fix was found."],
    [isBugReport && !versions.fixedIn && !!report.closed, "The report is closed, but no version with a fix was found."],
    [isBugReport && lacks("affected_environments"), "No environment was found."],
    [
      !lacks("known_negative_results"),
      'The failed attempts do not say why they mislead. Add "Why it misleads:" where you know.',
    ],
    [isBugReport && !report.url, "The report's address was not found. Add it to the source."],
    [unplaced.length > 0, 'Some text is under "Not placed". Move what matters, and delete the rest.'],
    [wasCut, `Very long text was cut where it says ${CUT_MARK}.`],
    [report.posts.length > MOST_POSTS, `Only the first ${MOST_POSTS} posts were read.`],
    [wasRedacted, "Private details were replaced with placeholders. Read the draft for any that remain."],
    [isBugReport, "The text is the reporter's own. Review the rights, and reword it before publishing."],
  ];
  return [...notes.filter(([applies]) => applies).map(([, note]) => note), ...(report.notes ?? [])];
}

/** Many of a record's texts are said twice, and each is changed once. */
function withEachText(record: RecordInput, change: (text: string) => string): RecordInput {
  const changed = new Map<string, string>();
  return JSON.parse(JSON.stringify(record), (key, value: unknown) => {
    if (typeof value !== "string" || !/^(?:\d+|title|product|candidate_action)$/.test(key)) return value;
    return changed.get(value) ?? changed.set(value, change(value)).get(value);
  });
}

/** A draft in the report's own words. It uses no model, no network and no clock. */
export function draftOfReport(original: BugReport, file: string, keepInternalNames = false): Draft {
  const guard = (text: string): string => redactFindings(text.toWellFormed(), keepInternalNames);
  const posts = original.posts.slice(0, MOST_POSTS).map((post) => ({ ...post, text: plainText(post.text) }));
  const publicNames = [...(repositoryOf(original.url)?.split("/") ?? []), ...KNOWN_NAMES, original.product ?? ""];
  const people = [...posts.flatMap(({ author }) => author ?? []), ...(original.people ?? [])];
  const whole = [original.title, ...posts.map(({ text }) => text)].join("\n");
  const redact = redactorFor(whole, people, publicNames, keepInternalNames);
  const tidy = (text = ""): string => shortened(oneLine(redact(plainText(text))), LONGEST_TITLE);
  // An address may track or sign in its reader, and one on a private host is of no use to others.
  const url = original.url?.replace(/#.*|\?(?!\w*id=\d+$).*/is, "");
  const report: BugReport = {
    ...original,
    title: tidy(original.title?.replace(TITLE_PREFIX, "")) || undefined,
    url: WebUrl.safeParse(url).success && url === guard(url ?? "") ? url : undefined,
    page: original.page && { title: tidy(original.page.title), headings: original.page.headings.map(tidy) },
    key: original.key && { ...original.key, name: tidy(original.key.name) },
    product: tidy(original.product).slice(0, 60) || undefined,
  };
  const read = posts.map((post) => readPost(post, redact(post.text), report.kind === "page"));
  for (const [at, post] of read.entries())
    post.repliesTo = read[addressee(posts[at]?.text ?? "", posts.slice(0, at)) || -1];
  const facts = factsOf(report, read);
  const [signature] = section(facts.pack, "exact_signature");
  const standIn = signature ?? sentencesIn(read.flatMap(({ blocks }) => blocks)).find((text) => text.includes(" "));
  const title = report.title ?? shortened(oneLine(standIn ?? ""), LONGEST_TITLE);
  if (!title) throw new Refusal("invalid_input", "It is empty: it has no title, error or description.");

  const built = recordOf(draftId({ ...report, url }, title, file, signature), title, report, facts);
  // Dropping marks and joining lines can bring together what the guard did not see apart.
  const record = checkRecord(withUnplaced(withEachText(built, guard), guard(unplacedText(facts))));
  const text = JSON.stringify(record);
  if (Buffer.byteLength(text) > LIMITS.recordBytes)
    throw new Refusal(
      "too_large",
      `Its draft is past the limit of ${describeBytes(LIMITS.recordBytes)}. Cut its logs.`,
    );
  const wasRedacted = read.some((post, at) => post.text !== posts[at]?.text);
  return {
    record,
    file,
    line: report.line,
    headings: report.page?.headings ?? [],
    lacks: [...(signature ? [] : (["signature"] as const)), ...(facts.solutions.length > 0 ? [] : (["fix"] as const))],
    notes: notesOf(report, facts, wasRedacted, text.includes(CUT_MARK)),
  };
}
