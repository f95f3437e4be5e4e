import type { Kind, Status } from "../fields.ts";
import type { PlannedChange } from "../records/preview.ts";
import type { ImportResult } from "./import-result.ts";

export interface ImportedChange extends PlannedChange {
  id: string;
  kind: Kind;
  title: string;
  revision: number;
  isNew: boolean;
}

/** What an import would do. The lists hold only the first of what `result` counts. */
export interface ImportPreview {
  result: ImportResult;
  records: ImportedChange[];
  statuses: { id: string; title: string; status: Status }[];
  /** The same for two previews only if they would write the same. */
  mark: string;
  /** The revision at which each stored record was found. */
  found: Map<string, number>;
}
