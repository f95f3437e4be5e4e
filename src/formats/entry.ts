import { Refusal } from "../model/errors.ts";
import { describeBytes, LIMITS } from "../model/limits.ts";

/** A value with the line where it starts, or a refusal with the line of the fault. */
export type Entry = { line: number; value: unknown } | (SyntaxFault & { id: string | null });

/** A refusal and the line of the file that it is about. */
export interface SyntaxFault {
  line: number;
  refusal: Refusal;
}

export const tooLarge = (line: number): SyntaxFault => ({
  line,
  refusal: new Refusal("too_large", `The record is past the limit of ${describeBytes(LIMITS.recordBytes)}.`),
});

export const notUtf8 = (line: number): SyntaxFault => ({
  line,
  refusal: new Refusal("invalid_encoding", "This line holds bytes that are not UTF-8. Save the file as UTF-8."),
});

export const badJson = (line: number, cause: string): SyntaxFault => ({
  line,
  refusal: new Refusal("invalid_json", `Broken JSON: ${cause}.`),
});

export const badMarkdown = (line: number, detail: string): SyntaxFault => ({
  line,
  refusal: new Refusal("invalid_markdown", detail),
});

export const emptyFile = (): SyntaxFault => ({ line: 1, refusal: new Refusal("invalid_input", "The file is empty.") });

/** Carries a fault out of the middle of a record. */
export class SyntaxFaultError extends Error {
  constructor(readonly fault: SyntaxFault) {
    super(fault.refusal.message);
  }
}
