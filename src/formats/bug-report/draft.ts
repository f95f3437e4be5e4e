import { Refusal } from "../../model/errors.ts";
import { WebUrl } from "../../model/fields.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { section } from "../../model/pack/sections.ts";
import { checkRecord, type RecordInput } from "../../model/records/input.ts";
import { oneLine } from "../../model/text.ts";
import { shortenAtWord } from "../pack-text.ts";
import { isProse, sentencesIn, textBlocks } from "./blocks.ts";
import { factsOf } from "./facts.ts";
import { type Gaps, gapsOf } from "./gaps.ts";
import { draftId } from "./ids.ts";
import { CUT_MARK, cleanText, plainMarkdown } from "./plain-markdown.ts";
import { KNOWN_NAMES, repositoryOf } from "./product.ts";
import { recordOf, unplacedText, withUnplaced } from "./record.ts";
import { redactFindings, redactorFor, withoutMentions } from "./redact.ts";
import type { BugReport, Post } from "./report.ts";
import { sectionsOf } from "./sections.ts";
import type { ReadPost } from "./thread.ts";

export interface Draft extends Gaps {
  /** It imports as it is. */
  record: RecordInput;
  file: string;
  /** Where it starts in its file, and the headings that it stands under. */
  line: number;
  headings: string[];
  /** What the editor should know of how the source was read. */
  remarks: string[];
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

function remarksOn(report: BugReport, wasRedacted: boolean): string[] {
  return [
    !report.title && "The source has no title. Its first error or sentence was taken for one.",
    report.posts.length > MOST_POSTS && `Only the first ${MOST_POSTS} posts were read.`,
    wasRedacted && "Private details were replaced with placeholders. Read the draft for any that remain.",
    ...(report.notes ?? []),
  ].filter((remark) => remark !== false);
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
  const posts = original.posts.slice(0, MOST_POSTS).map((post) => ({ ...post, text: cleanText(post.text) }));
  const publicNames = [...(repositoryOf(original.url)?.split("/") ?? []), ...KNOWN_NAMES, original.product ?? ""];
  const people = [...posts.flatMap(({ author }) => author ?? []), ...(original.people ?? [])];
  const whole = [original.title, ...posts.map(({ text }) => text)].join("\n");
  const redact = redactorFor(whole, people, publicNames, keepInternalNames);
  const tidy = (text = ""): string => shortenAtWord(oneLine(redact(cleanText(text))), LONGEST_TITLE);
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
  const title = report.title ?? shortenAtWord(oneLine(standIn ?? ""), LONGEST_TITLE);
  if (!title) throw new Refusal("invalid_input", "It is empty: it has no title, error or description.");

  const built = recordOf(draftId({ ...report, url }, title, file, signature), title, report, facts);
  // Dropping marks and joining lines can bring together what the guard did not see apart.
  const record = checkRecord(withUnplaced(withEachText(built, guard), guard(unplacedText(facts))));
  if (Buffer.byteLength(JSON.stringify(record)) > LIMITS.recordBytes)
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
    ...gapsOf(record),
    remarks: remarksOn(report, wasRedacted),
  };
}
