import type { JSX } from "hono/jsx/jsx-runtime";
import type { RecordView } from "../../model/records/document.ts";
import type { Proposal, ProposalDetail } from "../../model/review/proposal.ts";
import { proposalTitle } from "../../model/review/proposal.ts";
import { Button, TextField } from "../parts/forms.tsx";
import { Badge, NoticeBox } from "../parts/notice.tsx";
import { CodeBlock, Day, Meta } from "../parts/text.tsx";
import { WordDiff } from "../parts/word-diff.tsx";
import { authorName } from "../record/discussion.tsx";
import { type Desk, DeskForm, deskPath, Frame } from "./frame.tsx";
import { Duplicates, Preview } from "./preview.tsx";

const ACTIONS = { problem: "New problem", solution: "New solution for", revision: "Revision of", share: "Shared fix" };

export function ProposalFacts({ proposal }: { proposal: Proposal }): JSX.Element {
  const { action, target, author, verified, created_at } = proposal;
  return (
    <Meta
      items={[
        [ACTIONS[action], target && [" ", <a href={deskPath(target)}>{target}</a>]],
        authorName(author),
        <Day at={created_at} />,
        !verified && <Badge tone="warn">Unverified</Badge>,
      ]}
    />
  );
}

function Decision({ desk, proposal }: { desk: Desk; proposal: ProposalDetail }): JSX.Element {
  const { id, state, obstacle, published, reason } = proposal;
  if (state !== "pending") {
    return (
      <NoticeBox tone="info" title={`This proposal was ${state}.`}>
        {reason} {published && <a href={deskPath(published.id)}>Go to the record</a>}
      </NoticeBox>
    );
  }
  return (
    <div class="panel">
      {obstacle ? (
        <NoticeBox tone="warn" title="It can no longer be approved.">
          {obstacle}
        </NoticeBox>
      ) : (
        <DeskForm desk={desk} class="actions" action={`/desk/proposals/${id}/approve`}>
          <Button>Approve and publish</Button>
        </DeskForm>
      )}
      <DeskForm desk={desk} class="fields" action={`/desk/proposals/${id}/reject`}>
        <TextField label="Reason to reject" hint="its author can read this" name="reason" maxlength={2000} required />
        <Button look="quiet">Reject</Button>
      </DeskForm>
    </div>
  );
}

export function proposalPage(desk: Desk, proposal: ProposalDetail, preview: RecordView | undefined): string {
  const { action, input, changes } = proposal;
  const diff = <WordDiff changes={changes} />;
  return String(
    <Frame desk={desk} title={proposalTitle(proposal)} tab="queue">
      <h1>{proposalTitle(proposal)}</h1>
      <ProposalFacts proposal={proposal} />
      {action !== "revision" && typeof input?.summary === "string" && <p class="typed">Summary: {input.summary}</p>}
      <Duplicates duplicates={proposal.duplicates} />
      {action === "revision" && diff}
      <Decision desk={desk} proposal={proposal} />
      {action !== "revision" && changes.length > 0 && (
        <details>
          <summary>Every field that it adds</summary>
          {diff}
        </details>
      )}
      {preview ? <Preview view={preview} /> : input && <CodeBlock text={JSON.stringify(input, null, 2)} />}
    </Frame>,
  );
}
