import type { JSX } from "hono/jsx/jsx-runtime";
import type { PendingItems, Proposal, ProposalList } from "../../model/review/proposal.ts";
import { proposalTitle } from "../../model/review/proposal.ts";
import { Button } from "../parts/forms.tsx";
import { Badge } from "../parts/notice.tsx";
import { Pager } from "../parts/pager.tsx";
import { withQuery } from "../parts/query.ts";
import { Day, Meta, OutsideLink } from "../parts/text.tsx";
import { authorName } from "../record/discussion.tsx";
import { formatNumber, label } from "../words.ts";
import { type Desk, DeskForm, deskPath, Frame } from "./frame.tsx";
import { ProposalFacts } from "./proposal-page.tsx";

function ProposalRow({ proposal }: { proposal: Proposal }): JSX.Element {
  return (
    <li>
      <a class="row-title" href={`/desk/proposals/${proposal.id}`}>
        {proposalTitle(proposal)}
      </a>
      <ProposalFacts proposal={proposal} />
    </li>
  );
}

/** Shows all that approving makes public: the note, the link, the environment and the writer's names. */
function ItemRow({ desk, item }: { desk: Desk; item: PendingItems["results"][number] }): JSX.Element {
  const [what, record] = "result" in item ? [item.result, item.solution_id] : [item.kind, item.record_id];
  const environment = "result" in item ? Object.values(item.environment).join(" ") : "";
  return (
    <li>
      <Badge tone="info">{label(what)}</Badge> <a href={deskPath(record)}>{record}</a>
      {item.note && <blockquote class="typed">{item.note}</blockquote>}
      {"url" in item && item.url && <OutsideLink url={item.url}>{item.url}</OutsideLink>}
      <Meta items={[authorName(item.author), environment, `Revision ${item.revision}`, <Day at={item.created_at} />]} />
      <DeskForm desk={desk} class="actions compact" action={`/desk/items/${item.id}/approve`}>
        <Button>Approve</Button>
        <Button look="quiet" formaction={`/desk/items/${item.id}/reject`}>
          Reject
        </Button>
      </DeskForm>
    </li>
  );
}

export function queuePage(desk: Desk, proposals: ProposalList, items: PendingItems): string {
  const pages = { proposals_page: proposals.pagination.page, items_page: items.pagination.page };
  const pageOf = (list: keyof typeof pages) => (page: number) => withQuery("/desk", { ...pages, [list]: page });
  return String(
    <Frame desk={desk} title="Queue" tab="queue">
      <h1>Queue</h1>
      <p class="lede">None of this text is public until you approve it. The oldest comes first.</p>
      <h2>
        Proposals <Badge>{formatNumber(proposals.pagination.total)}</Badge>
      </h2>
      {proposals.pagination.total === 0 && (
        <p class="meta">
          No proposal is waiting. You can <a href="/desk/add">add a record</a> yourself.
        </p>
      )}
      <ul class="rows">
        {proposals.results.map((proposal) => (
          <ProposalRow proposal={proposal} />
        ))}
      </ul>
      <Pager pagination={proposals.pagination} of="proposals" href={pageOf("proposals_page")} />
      <h2>
        Text from unverified operators <Badge>{formatNumber(items.pagination.total)}</Badge>
      </h2>
      {items.pagination.total === 0 && <p class="meta">No outcome or feedback is waiting.</p>}
      <ul class="rows">
        {items.results.map((item) => (
          <ItemRow desk={desk} item={item} />
        ))}
      </ul>
      <Pager pagination={items.pagination} of="reports" href={pageOf("items_page")} />
    </Frame>,
  );
}
