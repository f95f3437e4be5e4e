import { WebUrl } from "../../model/fields.ts";
import { digest } from "../../model/json.ts";
import type { Provenance, Source } from "../../model/records/content.ts";
import type { Canon } from "./schema.ts";

const LICENCE = "CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)";
const RECORD_SOURCE_ID = "deadends-dev";

function isWebUrl(url: unknown): url is string {
  return WebUrl.safeParse(url).success;
}

function recordUrl(canon: Canon): string {
  return isWebUrl(canon.url) ? canon.url : `https://deadends.dev/${canon.id}`;
}

/** A figure of the source's, worded so that nobody takes it for a count of outcomes. */
export function claim(what: string, rate: number | null | undefined): string | undefined {
  if (typeof rate !== "number") return undefined;
  return `deadends.dev claims ${what} of ${Math.round(rate * 100)}% (its own figure, not an observed result).`;
}

export function provenanceOf(canon: Canon): Provenance {
  const status = canon.metadata?.review_status;
  const made = status === "auto_generated" ? " The source marks it as machine-generated." : "";
  return {
    origin: "third_party_import",
    rights: "CC-BY-4.0",
    disclosure: `Imported from deadends.dev and not reproduced here. Its rates are the source's own claims.${made}`,
    attribution: `Adapted from deadends.dev (${recordUrl(canon)}), licensed under ${LICENCE}. Changes: restructured as a Casebook record.`,
    independent_reproduction: false,
  };
}

/** Made from the address, so that it does not depend on the order of the list. */
function sourceId(url: string): string {
  return `ref-${digest(url).slice(0, 10)}`;
}

export function sourceIds(urls: string[] | null | undefined): string[] {
  return [RECORD_SOURCE_ID, ...new Set((urls ?? []).filter(isWebUrl).map(sourceId))];
}

/** Citations that are no web address, such as the title of a book. */
export function otherCitations(cited: string[] | null | undefined): string[] {
  return (cited ?? []).filter((text) => text.trim() && !isWebUrl(text));
}

/** Nobody here has read the cited pages, so none has a review date or counts as primary. */
export function sourcesOf(canon: Canon): Source[] {
  const cited = [...(canon.workarounds ?? []), ...(canon.dead_ends ?? [])].flatMap(({ sources }) => sources ?? []);
  const record = {
    source_id: RECORD_SOURCE_ID,
    source_kind: "knowledge_base",
    title: `deadends.dev: ${canon.id}`,
    url: recordUrl(canon),
    relation_kind: "adapted_from",
    rights_state: "allowed_to_summarize",
  };
  const references = [...new Set(cited.filter(isWebUrl))].sort().map((url) => ({
    source_id: sourceId(url),
    source_kind: "cited_reference",
    title: url.replace(/^https?:\/\/(?:www\.)?|\/$/gi, ""),
    url,
    relation_kind: "supporting",
    rights_state: "link_only",
  }));
  return [record, ...references];
}
