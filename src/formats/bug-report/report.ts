export type SourceKind = "bug_report" | "page" | "ticket" | "question" | "knowledge_unit";

export interface Post {
  /** Markdown, or plain text. */
  text: string;
  author?: string;
  /** What the source calls it. Its solution keeps its id by this. */
  key?: string;
  /** The source itself gives it as the fix: an answer, or a ticket's resolution. */
  isAnswer?: boolean;
  /** A maintainer wrote it, readers voted for it, or it was hidden as resolved. */
  isEndorsed?: boolean;
  /** The source's votes or confirmations, as a sentence. */
  claim?: string;
}

/** One problem as its source tells it. Every reader of notes gives these. */
export interface BugReport {
  kind: SourceKind;
  /** Where it starts in its file. */
  line: number;
  title?: string;
  /** The source's own name for it, such as "OPS-7", with what makes that name unique. */
  key?: { name: string; scope: string };
  /** For one of a page's problems: the page's title, and the headings that it stands under. */
  page?: { title: string; headings: string[] };
  url?: string;
  opened?: string;
  closed?: boolean;
  product?: string;
  /** The report itself, and then the replies. */
  posts: Post[];
  /** Names to replace, besides the authors'. */
  people?: string[];
  /** What its reader left out, or the editor should know. */
  notes?: string[];
}
