import type { ProblemDetails } from "../errors.ts";
import type { ImportedChange } from "./import-preview.ts";

/** A draft as the desk's list holds it between two requests. */
export interface ListedDraft {
  /** Where it came from. No other draft of the list has this name. */
  name: string;
  /** Markdown, as the editor has corrected it. */
  text: string;
  /** What the editor should know of how the source was read. */
  remarks: string[];
}

/** What publishing a draft would do. */
export interface DraftCheck {
  /** Unknown while its text cannot be read. */
  record?: { id: string; title: string; signature?: string; solutions: string[]; lacks: string[]; missing: string[] };
  refusal?: ProblemDetails & { line?: number };
  /** A record has its id. */
  isPublished: boolean;
  /** Publishing it would write something. */
  writes: boolean;
  /** For a new draft, its problem. For a published one, each record that would change. */
  changes: ImportedChange[];
  /** Stands for what an editor must have seen first: the text that it replaces, and its privacy findings. */
  seal: string;
}
