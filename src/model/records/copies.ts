import { z } from "zod";
import { comparableText, isVersionOrSystem } from "./fingerprints.ts";

export const MOST_COPIES = 100;

export const Copy = z
  .object({
    type: z.enum(["proposal", "outcome", "feedback", "wording", "event"]),
    id: z.string().describe("For an event, its number."),
    record_id: z.string().nullable(),
  })
  .meta({ id: "Copy" });
export type Copy = z.infer<typeof Copy>;

export const CopyList = z.object({
  copies: z
    .array(Copy)
    .describe(`Up to ${MOST_COPIES} places that still repeat some of the text. Read and suppress each.`),
  more_copies: z.int().describe("How many more there are."),
});
export type CopyList = z.infer<typeof CopyList>;

/** So many words in a row are a quotation. */
const RUN = 6;
const SHORTEST_TEXT = 6;

const wordsOf = (text: string): string[] => comparableText(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Tells whether a text holds one of those that were added, or a run of its words, whatever the case and punctuation. */
export class CopyFinder {
  private readonly runs = new Set<string>();
  private readonly firstWords = new Set<string>();

  add(erased: string): void {
    if (erased.trim().length < SHORTEST_TEXT || isVersionOrSystem(erased)) return;
    const words = wordsOf(erased);
    for (const [at, word] of words.slice(0, Math.max(1, words.length - RUN + 1)).entries()) {
      this.firstWords.add(word);
      this.runs.add(words.slice(at, at + RUN).join(" "));
    }
  }

  isCopy(text: string): boolean {
    const words = wordsOf(text);
    return words.some((word, at) => {
      if (!this.firstWords.has(word)) return false;
      let run = "";
      return words.slice(at, at + RUN).some((next) => {
        run = run ? `${run} ${next}` : next;
        return this.runs.has(run);
      });
    });
  }
}
