import { OPERATIONS } from "../../api/operations.ts";
import type { Actor } from "../../model/access/access.ts";
import { STALE_DAYS } from "../../model/assessment/freshness.ts";
import type { PageRequest } from "../../model/pagination.ts";
import { listing } from "../../model/pagination.ts";
import type { AttentionList, AttentionReason } from "../../model/review/proposal.ts";
import type { AttentionView, WaitingCounts } from "../../model/review/views.ts";
import { DAY_MS } from "../../model/times.ts";
import { loadTitles } from "../../store/records/load.ts";
import { type AttentionScope, countAttentionRows, pageOfAttention } from "../../store/review/attention.ts";
import { latestFailures } from "../../store/review/solutions.ts";
import { listPendingItems } from "../evidence/review-items.ts";
import type { Services } from "../services.ts";
import { readWebhookStatus } from "../webhook/check-webhook.ts";
import { listProposals } from "./proposals.ts";
import { readPublishedTogether } from "./queue.ts";

const staleBefore = ({ clock }: Services): string =>
  new Date(clock().getTime() - STALE_DAYS * DAY_MS).toISOString().slice(0, 10);

export async function listAttention(
  services: Services,
  page: PageRequest,
  scope: AttentionScope = "records",
): Promise<AttentionList> {
  const found = await pageOfAttention(services.store.db, staleBefore(services), page, scope);
  return listing(found, services.origin + OPERATIONS.listAttention.path, page);
}

export async function countWaiting(services: Services, editor: Actor): Promise<WaitingCounts> {
  const first = { page: 1, limit: 1 };
  const [proposals, items, attention, webhook] = await Promise.all([
    listProposals(services, editor, { state: "pending", ...first }),
    listPendingItems(services, first),
    countAttentionRows(services.store.db, staleBefore(services)),
    readWebhookStatus(services),
  ]);
  return {
    queue: proposals.pagination.total + items.pagination.total,
    attention,
    webhook: webhook?.failing.total ?? 0,
  };
}

/** With `only`, the list holds no other record. */
export async function readAttention(services: Services, page: PageRequest, only?: string): Promise<AttentionView> {
  const list = await listAttention(services, page, only ? { id: only } : "rows");
  const texts: AttentionView["texts"] = new Map();
  const failures: AttentionView["failures"] = new Map();
  for (const { id, kind, reasons } of list.results) {
    if (reasons.includes("refuted")) failures.set(id, await latestFailures(services.store.db, id));
    if (kind === "problem" && !reasons.includes("unreviewed")) continue;
    const { record, solutions } = await readPublishedTogether(services, id);
    // Of a problem without the notice, only a wording is unreviewed.
    if (kind === "solution" || record.notices.some(({ code }) => code === "unreviewed"))
      texts.set(id, { record, solutions: solutions.filter(({ unreviewed }) => unreviewed) });
  }
  const named = list.results.flatMap(({ problem_id, notes }) =>
    [problem_id ?? [], notes.map(({ record_id }) => record_id)].flat(),
  );
  return { ...list, only, texts, failures, titles: await loadTitles(services.store.db, named) };
}

/** A review settles none of these. */
const NEEDS: Partial<Record<AttentionReason, string>> = {
  refuted: "is refuted, and needs new steps or withdrawing",
  open_question: "has a question that needs an answer",
  no_solution: "needs a solution",
};

/** Why a record is in Attention, in a sentence, and whether a review would settle any of that. */
export async function whyInAttention(
  services: Services,
  id: string,
): Promise<{ sentence: string; reviewHelps: boolean } | undefined> {
  const [row] = (await listAttention(services, { page: 1, limit: 1 }, { id })).results;
  if (!row) return undefined;
  const needs = row.reasons.map((reason) => NEEDS[reason] ?? "has a report or a share that needs a look of its own");
  const { own } = await leftAfterReview(services, id);
  return {
    sentence: `“${row.title}” ${[...new Set(needs)].join(", and ")}.`,
    reviewHelps: own || row.reasons.includes("unreviewed") || row.reasons.includes("stale"),
  };
}

/** The corrections and shared wordings that a review of this record has left open. */
export async function leftAfterReview(services: Services, id: string): Promise<{ own: boolean; solution?: string }> {
  const { results, titles } = await readAttention(services, { page: 1, limit: 1 }, id);
  const reported = results.flatMap(({ notes }) =>
    notes.filter(({ kind }) => kind !== "question").map(({ record_id }) => record_id),
  );
  const isSolution = (other: string): boolean => other !== id && titles.get(other)?.kind === "solution";
  const own = !reported.every(isSolution) || results.some(({ wordings }) => wordings.length > 0);
  return { own, solution: reported.find(isSolution) };
}
