import type { JSX } from "hono/jsx/jsx-runtime";
import type { RecordTitles } from "../../../model/records/stored.ts";
import type { RecordView } from "../../../model/records/view.ts";
import type { ProposalDetail } from "../../../model/review/proposal.ts";
import type { PublishedText } from "../../../model/review/views.ts";
import { Button, TextField } from "../../parts/forms.tsx";
import { NoticeBox } from "../../parts/notice.tsx";
import { WordDiff } from "../../parts/word-diff.tsx";
import { DeskForm, Frame } from "../frame.tsx";
import { Duplicates, Preview } from "../parts/preview.tsx";
import type { ListDesk } from "./decisions.tsx";
import { canDecide, DecidedBy, headingOfProposal, ProposalFacts, RecordLink } from "./proposal-parts.tsx";
import { SubmittedText, writtenPart } from "./submitted-text.tsx";

export interface ShownProposal {
  proposal: ProposalDetail;
  titles: RecordTitles;
  /** Of one that can be approved. */
  preview?: RecordView;
  /** Of an approved one. */
  published?: PublishedText;
}

function Decided({ desk, proposal, titles }: ShownProposal & { desk: ListDesk }): JSX.Element {
  const { state, published, reason } = proposal;
  return (
    <NoticeBox tone="info">
      <strong>
        This proposal was {state}
        <DecidedBy proposal={proposal} />.
      </strong>
      {reason && <p class="typed">{reason}</p>}
      {published && (
        <p>
          Go to the record: <RecordLink desk={desk} id={published.id} titles={titles} />
        </p>
      )}
    </NoticeBox>
  );
}

function Decision({ desk, proposal: { id, obstacle } }: { desk: ListDesk; proposal: ProposalDetail }): JSX.Element {
  const blocked = obstacle && (
    <NoticeBox tone="warn" title="It can no longer be approved.">
      {obstacle}
    </NoticeBox>
  );
  if (!canDecide(desk))
    return blocked || <NoticeBox tone="info" title="It waits for an editor, and is not public yet." />;
  const form = { desk, fields: { back: desk.back } };
  return (
    <div class="panel">
      {blocked || (
        <DeskForm {...form} class="actions" action={`/desk/proposals/${id}/approve`}>
          <Button>Approve and publish</Button>
        </DeskForm>
      )}
      <DeskForm {...form} class="fields" action={`/desk/proposals/${id}/reject`}>
        <TextField label="Reason to reject" hint="its author can read this" name="reason" maxlength={2000} required />
        <Button look="quiet">Reject</Button>
      </DeskForm>
    </div>
  );
}

function Text({
  proposal: { action, input, changes },
  published,
  heading,
}: ShownProposal & { heading: string }): JSX.Element {
  if (published && "changes" in published) return <WordDiff changes={published.changes} />;
  if (published) {
    const children = published.solutions.map(writtenPart);
    return <SubmittedText value={{ ...writtenPart(published.record), children }} heading={heading} />;
  }
  if (!input) return <p class="meta">Its text is no longer kept here.</p>;
  return action === "revision" && changes.length > 0 ? (
    <WordDiff changes={changes} />
  ) : (
    <SubmittedText value={input} heading={heading} />
  );
}

export function proposalPage(desk: ListDesk, shown: ShownProposal): string {
  const { proposal, titles, preview } = shown;
  const heading = headingOfProposal(proposal, titles);
  const isPending = proposal.state === "pending";
  return String(
    <Frame desk={desk} title={heading} tab={isPending && canDecide(desk) ? "queue" : "proposals"}>
      <h1>{heading}</h1>
      <ProposalFacts desk={desk} proposal={proposal} titles={titles} />
      {!isPending && <Decided desk={desk} {...shown} />}
      {canDecide(desk) && <Duplicates duplicates={proposal.duplicates} />}
      <Text {...shown} heading={heading} />
      {isPending && <Decision desk={desk} proposal={proposal} />}
      {preview && <Preview view={preview} />}
    </Frame>,
  );
}
