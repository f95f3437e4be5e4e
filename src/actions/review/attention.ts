import { OPERATIONS } from "../../api/operations.ts";
import { DAY_MS, STALE_DAYS } from "../../model/assessment/freshness.ts";
import type { PageRequest } from "../../model/pagination.ts";
import { listing } from "../../model/pagination.ts";
import type { AttentionList } from "../../model/review/proposal.ts";
import { pageOfAttention } from "../../store/review/attention.ts";
import type { Services } from "../services.ts";

export async function listAttention({ store, origin, clock }: Services, page: PageRequest): Promise<AttentionList> {
  const staleBefore = new Date(clock().getTime() - STALE_DAYS * DAY_MS).toISOString().slice(0, 10);
  return listing(await pageOfAttention(store.db, staleBefore, page), origin + OPERATIONS.listAttention.path, page);
}
