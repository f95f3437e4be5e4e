import type { Facts } from "./facts.ts";
import type { Thread } from "./thread.ts";

/** What the editor has to find out or decide. */
export function missingFrom(thread: Thread, facts: Facts, wasRedacted: boolean): string[] {
  const { seen, lastWorking, fixedIn } = facts.versions;
  const notes: [applies: boolean, note: string][] = [
    [!thread.title, "The report has no title. Its first error or sentence stands in for one."],
    [!facts.product, "The product could not be told."],
    [facts.signatures.length === 0, "No exact error text was found. Lookup cannot find the record without one."],
    [
      facts.signatures.some((text) => text.length > 300),
      "An error is long. Cut it to the part that is the same every time.",
    ],
    [facts.symptom.length === 0, "No description of the symptom was found."],
    [seen.length === 0, "No affected version was found."],
    [!lastWorking, "No last working version was found."],
    [!fixedIn && !thread.closed, "No version with a fix was found."],
    [!fixedIn && thread.closed, "The report is closed, but no version with a fix was found."],
    [facts.environment.length === 0, "No environment was found."],
    [facts.workarounds.length === 0, "No workaround was found, so the draft has no solution."],
    [facts.attempts.length === 0, "No failed attempt was found."],
    [
      facts.attempts.length > 0,
      'The failed attempts do not say why they mislead. Add "Why it misleads:" where you know.',
    ],
    [!thread.url, "The report's address was not found. Add it to the source."],
    [wasRedacted, "Private details were replaced with placeholders. Read the draft for any that remain."],
    [true, "The text is the reporter's own. Review the rights, and reword it before publishing."],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}
