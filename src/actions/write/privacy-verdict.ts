import { type Actor, hasRole } from "../../model/access/access.ts";
import { type FieldError, Refusal } from "../../model/errors.ts";
import type { Finding } from "../../model/privacy/scan.ts";

export interface PrivacyVerdict {
  /** Told to the writer. */
  warnings: FieldError[];
  /** Entered in the history. */
  accepted: string[];
}

const place = ({ pointer, line }: Finding): string => `${pointer || "the input"}${line > 1 ? `, line ${line}` : ""}`;
const describe = (finding: Finding): string => `${finding.rule} at ${place(finding)}`;
const asFieldError = (finding: Finding): FieldError => ({ pointer: finding.pointer, detail: describe(finding) });

/** Decides what the privacy guard's findings mean for this writer. Only an editor may accept them. */
export function privacyVerdict(findings: Finding[], actor: Actor | null, acceptFindings: boolean): PrivacyVerdict {
  const isEditor = actor !== null && hasRole(actor, "editor");
  const warnings = findings.map(asFieldError);
  if (isEditor && acceptFindings) return { warnings, accepted: findings.map(describe) };
  const refuse = (code: "likely_secret" | "private_context", what: string, found: Finding[]): never => {
    throw new Refusal(code, `${what}: ${found.slice(0, 3).map(describe).join("; ")}.`, found.map(asFieldError));
  };
  const secrets = findings.filter(({ kind }) => kind === "secret");
  if (secrets.length > 0) refuse("likely_secret", "A likely secret", secrets);
  if (findings.length > 0 && !isEditor) refuse("private_context", "Private context", findings);
  return { warnings, accepted: [] };
}
