import { z } from "zod";
import { Refusal } from "../../model/errors.ts";
import { Id, strictObject } from "../../model/fields.ts";
import { DeclaredRelationType, type RelationInput } from "../../model/records/input.ts";
import {
  deleteRelation,
  type RelationKey,
  type RelationRow,
  relationsTouching,
  saveRelations,
} from "../../store/records/relations.ts";
import type { Write } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { logChange, type RecordRef } from "../write/log-change.ts";
import { requireLiveRecord } from "../write/require-record.ts";
import { Changed, changed } from "./set-status.ts";

/** The relations that a record states. Null takes back all that it has stated. */
export interface StatedRelations {
  record: RecordRef;
  relations: RelationInput[] | null;
}

type Wanted = RelationKey & { check: string | null | undefined; by: RecordRef };

const keyOf = ({ from_id, to_id, type }: RelationKey): string => `${from_id} ${type} ${to_id}`;

export function assertNoSelfRelation(id: string, relations: RelationInput[] | null | undefined): void {
  const index = relations?.findIndex((relation) => relation.id === id) ?? -1;
  if (index < 0) return;
  const detail = "a record cannot be related to itself";
  throw new Refusal("invalid_input", `/relations/${index}/id: ${detail}`, [
    { pointer: `/relations/${index}/id`, detail },
  ]);
}

/** Where both ends state a relation, the end that it starts from has the last word on its check. */
function wantedBy(statements: StatedRelations[]): Wanted[] {
  const wanted = new Map<string, Wanted>();
  for (const { record, relations } of statements) {
    for (const { id, direction, check, type: stated } of relations ?? []) {
      const type = DeclaredRelationType.safeParse(stated).data;
      if (!type) continue;
      const ends = direction === "in" ? { from_id: id, to_id: record.id } : { from_id: record.id, to_id: id };
      const one = { ...ends, type, check, by: record };
      if (direction !== "in" || !wanted.has(keyOf(one))) wanted.set(keyOf(one), one);
    }
  }
  return [...wanted.values()];
}

async function remove(write: Write, record: RecordRef, relations: RelationKey[]): Promise<void> {
  for (const relation of relations) {
    await deleteRelation(write.tx, relation);
    const other = relation.from_id === record.id ? relation.to_id : relation.from_id;
    logChange(write, record, "unrelated", { other, summary: relation.type });
  }
}

/** Adds what is new, and returns how many changes that made. Relations that are not named stay. */
export async function stateRelations(write: Write, statements: StatedRelations[]): Promise<number> {
  if (statements.length === 0) return 0;
  const logged = write.journal.logged.length;
  const stored = await relationsTouching(
    write.tx,
    statements.map(({ record }) => record.id),
  );
  const checks = new Map(stored.map((relation) => [keyOf(relation), relation.check]));
  for (const { record } of statements.filter(({ relations }) => relations === null)) {
    await remove(
      write,
      record,
      stored.filter(({ from_id }) => from_id === record.id),
    );
  }
  const saved = wantedBy(statements).flatMap(({ by, check, ...relation }): RelationRow[] => {
    const before = checks.get(keyOf(relation));
    const isOwn = relation.from_id === by.id;
    if (before !== undefined && (!isOwn || check === undefined || check === before)) return [];
    const other = isOwn ? relation.to_id : relation.from_id;
    const number = logChange(write, by, "related", { other, summary: relation.type });
    return [{ ...relation, check: check ?? null, number }];
  });
  await saveRelations(write.tx, saved);
  return write.journal.logged.length - logged;
}

const Named = { type: DeclaredRelationType, id: Id.describe("The other record. It need not exist yet.") };

export const relate = defineWrite({
  name: "relate",
  role: "editor",
  input: strictObject({ ...Named, check: z.string().max(4000).optional().describe("How to tell the two apart.") }),
  reply: Changed,
  async run(write, relation, id) {
    const record = await requireLiveRecord(write.tx, id);
    if (relation.id === id) throw new Refusal("invalid_input", "/id: a record cannot be related to itself");
    await stateRelations(write, [{ record, relations: [relation] }]);
    return changed(write, record);
  },
});

export const unrelate = defineWrite({
  name: "unrelate",
  role: "editor",
  input: strictObject(Named),
  reply: Changed,
  async run(write, { type, id: other }, id) {
    const record = await requireLiveRecord(write.tx, id);
    const named = (await relationsTouching(write.tx, [id])).filter(
      (one) => one.type === type && (one.to_id === other || (type !== "leads_to" && one.from_id === other)),
    );
    if (named.length === 0) throw new Refusal("not_found", `${id} has no such relation.`);
    await remove(write, record, named);
    return changed(write, record);
  },
});
