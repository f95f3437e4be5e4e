import type { Listing } from "../pagination.ts";
import type { Child, RecordDocument } from "../records/document.ts";
import type { FieldChange } from "../records/history.ts";
import type { RecordTitles } from "../records/stored.ts";
import type { AttentionList, PendingItems, ProposalDetail } from "./proposal.ts";

// The lists of the API, with what the desk shows beside them.

/** A record with the solutions that were published in the same write. */
export interface PublishedTogether {
  record: RecordDocument;
  solutions: Child[];
}

/** What an approved proposal became. */
export type PublishedText = PublishedTogether | { changes: FieldChange[] };

export interface Queue {
  proposals: Listing<ProposalDetail>;
  items: PendingItems;
  titles: RecordTitles;
}

export type AttentionItem = AttentionList["results"][number];

export interface AttentionView extends AttentionList {
  /** The id of the one record that was asked for. */
  only?: string;
  /** The text of each unreviewed record. */
  shares: Map<string, PublishedTogether>;
  titles: RecordTitles;
}
