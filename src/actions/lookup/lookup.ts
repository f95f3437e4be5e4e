import type { SignatureMatch } from "../../matching/find-matches.ts";
import { assess } from "../../model/assessment/assessment.ts";
import { appliesTo } from "../../model/assessment/versions.ts";
import { Refusal } from "../../model/errors.ts";
import { isObject } from "../../model/json.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { LookupInput, type LookupReply, type Match } from "../../model/lookup/lookup.ts";
import { recordPath } from "../../model/records/addresses.ts";
import type { StoredRecord } from "../../model/records/stored.ts";
import { validate } from "../../model/validate.ts";
import { brief } from "../../render/brief/brief.ts";
import { loadRecords } from "../../store/records/load.ts";
import type { Services } from "../services.ts";
import { chooseSolution } from "./choose-solution.ts";
import { matchProblems } from "./match-problems.ts";

const DEFAULT_LIMIT = 3;

/** Real logs hold NULs and split characters. The text is never stored, so those are passed over and not refused. */
export function checkLookup(sent: unknown): LookupInput {
  if (!isObject(sent) || typeof sent.text !== "string") return validate(LookupInput, sent);
  if (Buffer.byteLength(sent.text) > LIMITS.lookupBytes) {
    throw new Refusal("too_large", `The text is past the limit of ${describeBytes(LIMITS.lookupBytes)} for a lookup.`);
  }
  return validate(LookupInput, { ...sent, text: sent.text.toWellFormed().replaceAll("\0", " ") });
}

async function describe(
  services: Services,
  input: LookupInput,
  found: SignatureMatch,
  record: StoredRecord,
): Promise<Match> {
  const { state, revision } = record;
  const { product } = revision.content;
  const { freshness, notices } = assess(record, false, services.clock());
  const { lead, refuted } = await chooseSolution(services.store.db, record, input);
  const applies = appliesTo(input, { product, versions: freshness.versions });
  const solution = lead && { id: lead.state.id, revision: lead.revision.number, support: lead.revision.support };
  return {
    id: state.id,
    revision: revision.number,
    title: state.title,
    url: services.origin + recordPath(state),
    verdict: found.verdict,
    score: Math.round(found.score * 100) / 100,
    why: { signature: found.signature, line: found.line, excerpt: found.excerpt.toWellFormed() },
    applies,
    freshness: freshness.state,
    notices,
    solution: solution ? { ...solution, support: solution.support.status } : null,
    brief: brief({
      problem: revision.content,
      refuted,
      freshness,
      notices,
      applies,
      solution: lead && solution && { ...lead.revision.content, ...solution },
      status: { reason: state.status_reason, successor: state.superseded_by },
    }),
  };
}

export async function lookup(services: Services, input: LookupInput): Promise<LookupReply> {
  const { db } = services.store;
  const options = { product: input.product || undefined, limit: input.limit ?? DEFAULT_LIMIT };
  const found = await matchProblems(db, input.text, options);
  const records = await loadRecords(
    db,
    found.map(({ problemId }) => problemId),
  );
  const described = found.flatMap((one) => {
    const record = records.get(one.problemId);
    // It may have been withdrawn or merged since its signature was read.
    const isListed = record && record.state.status !== "withdrawn" && !record.state.merged_into;
    return isListed ? [describe(services, input, one, record)] : [];
  });
  const matches = await Promise.all(described);
  return { verdict: matches[0]?.verdict ?? "none", matches };
}
