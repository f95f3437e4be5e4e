import type { Actor } from "../../model/access/access.ts";
import type { Receipt } from "../../model/access/receipt.ts";
import { Refusal } from "../../model/errors.ts";
import { findReceipt } from "../../store/access/receipts.ts";
import type { Services } from "../services.ts";
import type { Caller } from "../write/commit-write.ts";

export async function hasReceipt({ store }: Services, { actor, key }: Caller): Promise<boolean> {
  return Boolean(actor && key && (await findReceipt(store.db, actor.operator_id, key)));
}

export async function readReceipt({ store }: Services, actor: Actor, key: string): Promise<Receipt> {
  const found = await findReceipt(store.db, actor.operator_id, key);
  if (!found) {
    throw new Refusal("not_found", "Your operator has no operation with this key, so none has been committed.");
  }
  const { reply: _, ...receipt } = found;
  return { ...receipt, decision: found.code ? "refused" : "allowed" };
}
