import { sql } from "drizzle-orm";
import { receipts } from "../../../db/schema.ts";
import { type Db, preparedRows, textParam } from "../engine/sql.ts";

export type ReceiptRow = typeof receipts.$inferSelect;

const receiptByKey = preparedRows<ReceiptRow>(
  "receipt_by_key",
  sql`select * from receipts where operator_id = ${textParam("operatorId")} and key = ${textParam("key")}`,
);

export async function findReceipt(db: Db, operatorId: string, key: string): Promise<ReceiptRow | undefined> {
  return (await receiptByKey(db, { operatorId, key }))[0];
}

export async function insertReceipt(tx: Db, receipt: ReceiptRow): Promise<void> {
  await tx.insert(receipts).values(receipt);
}
