import { OPERATIONS } from "../../api/operations.ts";
import { chooseSignatures } from "../../matching/choose-signatures.ts";
import { classifyLines, errorLineOf } from "../../matching/error-line.ts";
import { Refusal } from "../../model/errors.ts";
import { MISSES_KEPT_DAYS, type Miss, type MissList } from "../../model/insights/insights.ts";
import { listing, offsetOf, type PageRequest } from "../../model/pagination.ts";
import { findSpans, maskPrivateContext } from "../../model/privacy/spans.ts";
import { DAY_MS } from "../../model/times.ts";
import { isReadOnlyError } from "../../store/engine/errors.ts";
import { deleteMiss, findMiss, loadMisses, saveDismissal } from "../../store/insights/misses.ts";
import { matchProblems } from "../lookup/match-problems.ts";
import type { Services } from "../services.ts";

/** The chooser cuts a long line between two words, so only one without spaces is longer. */
const LONGEST_SIGNATURE = 500;

export const missesExpireBefore = (now: Date): string =>
  new Date(now.getTime() - MISSES_KEPT_DAYS * DAY_MS).toISOString();

/** What may be kept of a text that found nothing: the signature of its error, and never a question in words. */
export function signatureOfMiss(text: string, allowInternalNames: boolean): string | undefined {
  const [signature] = chooseSignatures(text, "", { failed: false });
  if (!signature || signature.length > LONGEST_SIGNATURE) return undefined;
  // The line is scanned too, since a placeholder or a cut can leave part of a secret that no rule knows any more.
  const line = errorLineOf(classifyLines(text))?.text ?? "";
  const hasSecret = [line, signature].some((one) => findSpans(one).some(({ kind }) => kind === "secret"));
  return hasSecret ? undefined : maskPrivateContext(signature, allowInternalNames).toWellFormed();
}

async function isKnown({ store: { db } }: Services, { signature }: Miss): Promise<boolean> {
  return (await matchProblems(db, signature, { limit: 1 }))[0]?.verdict === "match";
}

/** A replica cannot forget one, and leaves it out again each time. */
const forget = ({ store: { db } }: Services, { id }: Miss): Promise<void> =>
  deleteMiss(db, id).catch((error: unknown) => (isReadOnlyError(error) ? undefined : Promise.reject(error)));

/** Each miss of the page is looked up again, and one that is known by now gives its place to the next. */
export async function listMisses(services: Services, page: PageRequest): Promise<MissList> {
  await services.lookups.save();
  const all = await loadMisses(services.store.db, missesExpireBefore(services.clock()));
  const items: Miss[] = [];
  let total = all.length;
  for (const miss of all.slice(offsetOf(page))) {
    if (items.length === page.limit) break;
    if (await isKnown(services, miss)) {
      await forget(services, miss);
      total -= 1;
    } else items.push(miss);
  }
  return listing({ total, items }, services.origin + OPERATIONS.listMisses.path, page);
}

export async function requireMiss({ store, clock }: Services, id: string): Promise<Miss> {
  const miss = await findMiss(store.db, id, missesExpireBefore(clock()));
  if (!miss) throw new Refusal("not_found", "This error is no longer on the list: it has a record now, or it expired.");
  return miss;
}

/** For an error that needs no record, such as a slip in someone's own code. */
export function dismissMiss({ store, clock }: Services, id: string): Promise<void> {
  return saveDismissal(store.db, id, clock().toISOString());
}
