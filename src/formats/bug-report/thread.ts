/** A report and its discussion, whichever way it was saved. */
export interface Thread {
  title?: string;
  url?: string;
  /** The day on which it was opened, year first. */
  opened?: string;
  closed: boolean;
  /** The report, then each comment, as Markdown or plain text. */
  posts: string[];
  /** Account names of those who took part. */
  people: string[];
}
