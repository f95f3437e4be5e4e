import type { RecordTitles } from "../../../model/records/stored.ts";
import type { ProposalList } from "../../../model/review/proposal.ts";
import { Badge } from "../../parts/notice.tsx";
import { Pager } from "../../parts/pager.tsx";
import { withQuery } from "../../parts/query.ts";
import { type Desk, Frame } from "../frame.tsx";
import { canDecide, DecidedBy, headingOfProposal, ProposalFacts, STATE_NAMES } from "./proposal-parts.tsx";

export function proposalListPage(desk: Desk, { results, pagination }: ProposalList, titles: RecordTitles): string {
  const heading = canDecide(desk) ? "All proposals" : "Your proposals";
  return String(
    <Frame desk={desk} title={heading} tab="proposals">
      <h1>{heading}</h1>
      <p class="lede">
        What {canDecide(desk) ? "contributors" : "you and your agents"} sent for review, and what became of it. The
        newest comes first.
      </p>
      {pagination.total === 0 && <p class="empty">There is none yet.</p>}
      <ul class="rows">
        {results.map((proposal) => {
          const [state, tone] = STATE_NAMES[proposal.state];
          return (
            <li>
              <a class="row-title" href={`/desk/proposals/${proposal.id}`}>
                {headingOfProposal(proposal, titles)}
              </a>
              <ProposalFacts desk={desk} proposal={proposal} titles={titles} />
              <p class="meta">
                <Badge tone={tone}>{state}</Badge>
                <DecidedBy proposal={proposal} />
              </p>
              {proposal.reason && <blockquote class="typed">{proposal.reason}</blockquote>}
            </li>
          );
        })}
      </ul>
      <Pager
        pagination={pagination}
        of="proposals"
        href={(page) => withQuery("/desk/proposals", { page, limit: pagination.limit })}
      />
    </Frame>,
  );
}
