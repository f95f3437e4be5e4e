import type { JSX } from "hono/jsx/jsx-runtime";
import { STALE_DAYS } from "../../model/assessment/freshness.ts";
import type { AttentionList, AttentionReason } from "../../model/review/proposal.ts";
import { Button } from "../parts/forms.tsx";
import { Badge, type Tone } from "../parts/notice.tsx";
import { Pager } from "../parts/pager.tsx";
import { withQuery } from "../parts/query.ts";
import { Meta } from "../parts/text.tsx";
import { label } from "../words.ts";
import { type Desk, DeskForm, deskPath, Frame } from "./frame.tsx";

const TONES: Record<AttentionReason, Tone> = {
  reported_incorrect: "bad",
  unreviewed: "warn",
  open_question: "info",
  reported_outdated: "warn",
  refuted: "bad",
  stale: "warn",
  no_solution: "plain",
};

function Row({ desk, record }: { desk: Desk; record: AttentionList["results"][number] }): JSX.Element {
  const { id, kind, title, reasons } = record;
  const link = (href: string, text: string): JSX.Element => (
    <a class="button quiet" href={href}>
      {text}
    </a>
  );
  return (
    <li>
      <a class="row-title" href={deskPath(id)}>
        {title}
      </a>
      <Meta items={[label(kind), ...reasons.map((reason) => <Badge tone={TONES[reason]}>{label(reason)}</Badge>)]} />
      <DeskForm desk={desk} class="actions compact" action={deskPath(id, "reviewed")} fields={{ from: "attention" }}>
        {reasons.includes("no_solution") && link(deskPath(id, "solution"), "Add a solution")}
        {link(deskPath(id, "edit"), "Edit")}
        {(reasons.includes("stale") || reasons.includes("reported_outdated")) && (
          <Button look="quiet">Still true</Button>
        )}
        {link(`${deskPath(id)}#withdraw`, "Withdraw…")}
      </DeskForm>
    </li>
  );
}

export function attentionPage(desk: Desk, { results, pagination }: AttentionList): string {
  return String(
    <Frame desk={desk} title="Needs attention" tab="attention">
      <h1>Needs attention</h1>
      <p class="lede">
        Records that were reported outdated, that failed for all who tried them, whose review is over {STALE_DAYS} days
        old, or that have no solution.
      </p>
      {pagination.total === 0 && <p class="empty">Nothing needs attention.</p>}
      <ul class="rows">
        {results.map((record) => (
          <Row desk={desk} record={record} />
        ))}
      </ul>
      <Pager
        pagination={pagination}
        of="records"
        href={(page) => withQuery("/desk/attention", { page, limit: pagination.limit })}
      />
    </Frame>,
  );
}
