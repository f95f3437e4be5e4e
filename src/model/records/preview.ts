import type { FieldError } from "../errors.ts";
import type { CarriedEvidence, Support } from "../evidence/evidence.ts";
import type { Duplicate } from "../review/proposal.ts";
import type { FieldChange } from "./history.ts";
import type { RecordView } from "./view.ts";

/** What becomes of a solution's evidence when a revision of it is published. */
export interface EvidenceForecast {
  /** `earlier_steps`: they are those of an earlier revision, and have its evidence back. */
  fate: CarriedEvidence | "earlier_steps" | "new_steps";
  before: Support;
  after: Support;
}

/** What publishing would do to one record. */
export interface PlannedChange {
  /** Empty for a new record. */
  changes: FieldChange[];
  duplicates: Duplicate[];
  warnings: FieldError[];
  /** Of a solution that is revised. */
  evidence?: EvidenceForecast;
}

export interface SubmissionPreview extends PlannedChange {
  view: RecordView;
  /** How many solutions are revised with their problem, because they inherit from it. */
  followers: number;
}
