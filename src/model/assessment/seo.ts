import { hash } from "node:crypto";
import type { Kind } from "../fields.ts";
import { type SectionKey, section } from "../pack/sections.ts";
import { type Content, type Source, signaturesOf } from "../records/content.ts";
import type { Seo } from "../records/document.ts";

const SEO_POLICY = "casebook-1";

const SUBSTANTIVE_LENGTH = 300;
const OPEN_RIGHTS = /^(allowed(_to_\w+)?|owned|public_domain|cc0|cc[-_]by(?![-_]n[cd]).*)$/i;

function isSubstantive(kind: Kind, { body, data }: Content): boolean {
  const has = (...keys: SectionKey[]): boolean => keys.some((key) => section(data.pack, key).length > 0);
  if (body.length < SUBSTANTIVE_LENGTH) return false;
  if (kind === "solution") return !data.pack || has("steps");
  const recognisable = signaturesOf(data).length > 0 || has("observed_symptom");
  const explains = has("current_understanding", "distinct_cause_hypotheses", "distinguishing_checks");
  return recognisable && (!data.pack || explains);
}

function isReviewedPrimary(source: Source): boolean {
  const primary = source.relation_kind === "primary" || source.source_kind?.startsWith("primary");
  return Boolean(primary && source.url && source.reviewed_at);
}

/** Something must grant the rights, and nothing may hold them back. */
function hasRights({ data, provenance, sources }: Content): boolean {
  const stated = [data.rights?.state, provenance.rights, ...sources.map((source) => source.rights_state)];
  const states = stated.filter((state) => typeof state === "string");
  return states.length > 0 && states.every((state) => OPEN_RIGHTS.test(state));
}

export interface IndexingFacts {
  kind: Kind;
  content: Content;
  /** The privacy guard found nothing, accepted or not. */
  publicSafe: boolean;
}

function checks({ kind, content, publicSafe }: IndexingFacts): [holds: boolean, passed: string, failed: string][] {
  return [
    [isSubstantive(kind, content), "substantive_agent_diagnostic", "not_substantive"],
    [content.sources.some(isReviewedPrimary), "current_primary_sources", "no_reviewed_primary_source"],
    [hasRights(content), "rights_allowed_to_summarize", "rights_not_cleared"],
    [publicSafe, "public_safe", "privacy_findings"],
  ];
}

export function isIndexable(facts: IndexingFacts): boolean {
  return checks(facts).every(([holds]) => holds);
}

export function seoOf(facts: IndexingFacts, contentHash: string, withdrawn: boolean): Seo {
  const results = checks(facts);
  const failed = results.filter(([holds]) => !holds).map(([, , reason]) => reason);
  if (withdrawn) failed.push("withdrawn");
  return {
    state: failed.length === 0 ? "eligible" : "ineligible",
    applicable: true,
    policy: SEO_POLICY,
    reasons: failed.length === 0 ? results.map(([, reason]) => reason) : failed,
    input_fingerprint: hash("sha256", `${SEO_POLICY} ${contentHash} ${facts.publicSafe} ${withdrawn}`),
  };
}
