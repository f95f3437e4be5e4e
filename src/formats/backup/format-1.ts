import type { JsonObject } from "../../model/json.ts";

/** Gives a row of export format 1 the columns that format 2 added. Those that it dropped are passed over on insert. */
export function format1Upgrader(): (table: string, row: JsonObject, isPublic: boolean) => JsonObject {
  const publicEnvironments = new Map<unknown, unknown>();
  return (table, row, isPublic) => {
    if (table === "records") return { ...row, updated_number: 0, unreviewed: false };
    if (table === "feedback") return { ...row, discounted: false, answered: false };
    if (table !== "outcomes" || !isPublic) return row;
    // A public file blanked an unreviewed environment, and told it from others by its key alone.
    if (row.review === "approved") publicEnvironments.set(row.environment_key, row.environment);
    else return { ...row, environment: publicEnvironments.get(row.environment_key) ?? { os: row.environment_key } };
    return row;
  };
}
