import { Refusal } from "../../model/errors.ts";
import { isObject, type JsonObject, stringsIn } from "../../model/json.ts";
import {
  comparableText,
  noteFingerprint,
  pieceFingerprint,
  piecesOf,
  specificTexts,
} from "../../model/records/fingerprints.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadRecords } from "../../store/records/load.ts";
import { eraseProposals, textsInUse } from "../../store/records/suppression.ts";
import { findProposal } from "../../store/review/proposals.ts";
import type { Erasure } from "./erasure.ts";

/** In the sender's own words. An error's text or a link is not, and others must still be able to send it. */
const PROSE_KEYS = ["title", "body", "summary", "symptom", "cause", "fix"];
/** Anyone may write "Fix a typo". */
const SHORTEST_PROSE = 16;

function proseOf(input: JsonObject): string[] {
  const children = Array.isArray(input.children) ? input.children.filter(isObject) : [];
  const texts = stringsIn([input, ...children].flatMap((record) => PROSE_KEYS.map((key) => record[key])));
  return texts.filter((text) => text.trim().length >= SHORTEST_PROSE);
}

/** A proposal's input and the reason of its decision. What it repeats of the published records is not refused. */
export async function proposalErasure(db: Db, id: string, reason: string): Promise<Erasure> {
  const proposal = await findProposal(db, id);
  if (!proposal) throw new Refusal("not_found", "No proposal has this id.");
  const input = proposal.input ?? {};
  const recordId = proposal.target ?? (typeof input.id === "string" ? input.id : "");
  const current = (await loadRecords(db, [recordId])).get(recordId)?.revision.content;
  const inUse = await textsInUse(db, proseOf(input), String(proposal.author.operator_id));
  const published = new Set([...inUse, ...(current ? piecesOf(current) : [])].map(comparableText));
  const isOwn = (text: string): boolean => !published.has(comparableText(text));

  const prose = proseOf(input).filter(isOwn);
  const pieces = specificTexts({ ...input, id: undefined, problem_id: undefined, summary: undefined }).filter(isOwn);
  return {
    texts: [...prose, ...pieces].filter((text) => !text.includes("\n")),
    hashes: [
      ...prose.map(noteFingerprint),
      ...(recordId ? pieces.map((text) => pieceFingerprint(recordId, text)) : []),
    ],
    covers: [id],
    apply: ({ tx, now }) => eraseProposals(tx, [id], reason, now),
  };
}
