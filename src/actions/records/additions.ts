import type { PageRequest } from "../../model/pagination.ts";
import type { NegativeResult, Relation } from "../../model/records/document.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Wording } from "../../model/share/share.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadMergedDeadEnds } from "../../store/records/load.ts";
import { pageOfRelations } from "../../store/records/relations.ts";
import { loadWordings } from "../../store/share/wordings.ts";

/** What a problem shows beside its own revision. */
export interface Additions {
  wordings: Wording[];
  mergedDeadEnds: NegativeResult[];
  relations: { total: number; items: Omit<Relation, "url">[] };
}

/** The flags on the record's row say which of these need a query. For most records, none does. */
export async function loadAdditions(db: Db, state: RecordState, relationsPage: PageRequest): Promise<Additions> {
  const [wordings, relations, mergedDeadEnds] = await Promise.all([
    state.has_wordings ? loadWordings(db, state.id) : [],
    state.has_relations ? pageOfRelations(db, state.id, relationsPage) : { total: 0, items: [] },
    state.has_relations && state.kind === "problem" ? loadMergedDeadEnds(db, state.id) : [],
  ]);
  return { wordings, relations, mergedDeadEnds };
}
