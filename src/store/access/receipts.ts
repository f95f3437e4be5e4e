import { and, eq } from "drizzle-orm";
import { receipts } from "../../../db/schema.ts";
import type { Db } from "../engine/sql.ts";

export type ReceiptRow = typeof receipts.$inferSelect;

export async function findReceipt(db: Db, operatorId: string, key: string): Promise<ReceiptRow | undefined> {
  const [receipt] = await db
    .select()
    .from(receipts)
    .where(and(eq(receipts.operator_id, operatorId), eq(receipts.key, key)));
  return receipt;
}

export async function insertReceipt(tx: Db, receipt: ReceiptRow): Promise<void> {
  await tx.insert(receipts).values(receipt);
}
