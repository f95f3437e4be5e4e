import type { JSX } from "hono/jsx/jsx-runtime";
import { hasRole } from "../../../model/access/access.ts";
import { recordPath } from "../../../model/records/addresses.ts";
import type { RecordTitles } from "../../../model/records/stored.ts";
import { type Proposal, proposalTitle } from "../../../model/review/proposal.ts";
import { Badge, type Tone } from "../../parts/notice.tsx";
import { Day, Meta } from "../../parts/text.tsx";
import { authorName } from "../../record/discussion.tsx";
import { type Desk, deskPath } from "../frame.tsx";

const ACTIONS = { problem: "New problem", solution: "New solution", revision: "Revision", share: "Shared fix" };

export const STATE_NAMES: Record<Proposal["state"], [name: string, Tone]> = {
  pending: ["Waiting", "info"],
  approved: ["Approved", "good"],
  rejected: ["Rejected", "bad"],
};

export const canDecide = ({ actor }: Desk): boolean => actor !== null && hasRole(actor, "editor");

/** An editor is led to the record at the desk, and anyone else to its page. */
export function RecordLink({ desk, id, titles }: { desk: Desk; id: string; titles: RecordTitles }): JSX.Element {
  const record = titles.get(id);
  if (!record) return <code>{id}</code>;
  return <a href={canDecide(desk) ? deskPath(id) : recordPath(record)}>{record.title}</a>;
}

/** Once it is approved, its text is in the record, and so it goes by that record's title. */
export function headingOfProposal(proposal: Proposal, titles: RecordTitles): string {
  return titles.get(proposal.published?.id ?? "")?.title ?? proposalTitle(proposal);
}

interface FactsProps {
  desk: Desk;
  proposal: Proposal;
  titles: RecordTitles;
}

export function ProposalFacts({ desk, proposal, titles }: FactsProps): JSX.Element {
  const { action, target, author, verified, created_at } = proposal;
  const record = target && [
    action === "revision" ? " of " : " for ",
    <RecordLink desk={desk} id={target} titles={titles} />,
  ];
  return (
    <Meta
      items={[
        [ACTIONS[action], record],
        authorName(author),
        <Day at={created_at} />,
        !verified && <Badge tone="warn">Unverified</Badge>,
      ]}
    />
  );
}

/** Who decided and when, to follow the word "approved" or "rejected". */
export function DecidedBy({ proposal: { decided_by, decided_at } }: { proposal: Proposal }): JSX.Element {
  return (
    <>
      {decided_by && ` by ${decided_by.operator_name}`}
      {decided_at && [" on ", <Day at={decided_at} />]}
    </>
  );
}
