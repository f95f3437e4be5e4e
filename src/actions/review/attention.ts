import { type Actor, hasRole, type Operator, requireRole, type Token } from "../../model/access/access.ts";
import type { Receipt } from "../../model/access/receipt.ts";
import { DAY_MS, STALE_DAYS } from "../../model/assessment/freshness.ts";
import { Refusal } from "../../model/errors.ts";
import { type Listing, listing, type PageRequest } from "../../model/pagination.ts";
import type { AttentionList, PendingItems, ProposalList, ProposalState } from "../../model/review/proposal.ts";
import { pageOfOperators } from "../../store/access/operators.ts";
import { findReceipt } from "../../store/access/receipts.ts";
import { pageOfTokens } from "../../store/access/tokens.ts";
import { pageOfPendingItems } from "../../store/evidence/items.ts";
import { pageOfAttention } from "../../store/records/list.ts";
import { pageOfProposals } from "../../store/review/proposals.ts";
import type { Services } from "../services.ts";

/** An editor sees every proposal, and a contributor those of its own operator. */
export async function listProposals(
  { store, origin }: Services,
  caller: Actor | null,
  query: PageRequest & { state?: ProposalState },
): Promise<ProposalList> {
  const actor = requireRole(caller, "contributor");
  const filter = { state: query.state, operatorId: hasRole(actor, "editor") ? undefined : actor.operator_id };
  return listing(await pageOfProposals(store.db, filter, query), `${origin}/api/v1/proposals`, query);
}

export async function listPendingItems(
  { store, origin }: Services,
  caller: Actor | null,
  page: PageRequest,
): Promise<PendingItems> {
  requireRole(caller, "editor");
  return listing(await pageOfPendingItems(store.db, page), `${origin}/api/v1/items`, page);
}

export async function listAttention(
  services: Services,
  caller: Actor | null,
  page: PageRequest,
): Promise<AttentionList> {
  requireRole(caller, "editor");
  const staleBefore = new Date(services.clock().getTime() - STALE_DAYS * DAY_MS).toISOString().slice(0, 10);
  return listing(
    await pageOfAttention(services.store.db, staleBefore, page),
    `${services.origin}/api/v1/attention`,
    page,
  );
}

export async function listTokens(
  { store, origin }: Services,
  caller: Actor | null,
  page: PageRequest,
): Promise<Listing<Token>> {
  requireRole(caller, "admin");
  return listing(await pageOfTokens(store.db, page), `${origin}/api/v1/tokens`, page);
}

export async function listOperators(
  { store, origin }: Services,
  caller: Actor | null,
  page: PageRequest,
): Promise<Listing<Operator>> {
  requireRole(caller, "admin");
  return listing(await pageOfOperators(store.db, page), `${origin}/api/v1/operators`, page);
}

export async function readReceipt({ store }: Services, caller: Actor | null, key: string): Promise<Receipt> {
  const found = await findReceipt(store.db, requireRole(caller, "contributor").operator_id, key);
  if (!found)
    throw new Refusal("not_found", "Your operator has no operation with this key, so none has been committed.");
  const { reply: _, ...receipt } = found;
  return { ...receipt, decision: found.code ? "refused" : "allowed" };
}
