import type { AttentionItem, AttentionView } from "../../../model/review/views.ts";
import { Pager } from "../../parts/pager.tsx";
import { withQuery } from "../../parts/query.ts";
import { Frame } from "../frame.tsx";
import { AttentionRow } from "./attention-row.tsx";
import { type ListDesk, type PartlyDecided, PartlyDecidedNotice, TickedForm } from "./decisions.tsx";

/** A solution that came with its problem is read, and passed, in the problem's row. */
function ownRows({ results, shares }: AttentionView): AttentionItem[] {
  const withProblem = new Set([...shares.values()].flatMap(({ solutions }) => solutions.map(({ id }) => id)));
  return results.filter(({ id, reasons }) => !withProblem.has(id) || reasons.length > 1);
}

export function attentionPage(desk: ListDesk, view: AttentionView, result?: PartlyDecided): string {
  const { pagination, only } = view;
  return String(
    <Frame desk={desk} title="Needs attention" tab="attention">
      <PartlyDecidedNotice result={result} />
      <h1>Needs attention</h1>
      <p class="lede">
        {only ? (
          <a href="/desk/attention">This is one record. See all that need attention.</a>
        ) : (
          "These are public already. Corrections and unreviewed shares come first."
        )}
      </p>
      {pagination.total === 0 && <p class="empty">Nothing needs attention.</p>}
      <ul class="rows to-decide">
        {ownRows(view).map((record) => (
          <AttentionRow desk={desk} view={view} record={record} />
        ))}
      </ul>
      <Pager
        pagination={pagination}
        of="records"
        href={(page) => withQuery("/desk/attention", { page, limit: pagination.limit })}
      />
      {pagination.total > 0 && (
        <TickedForm
          desk={desk}
          action="/desk/attention"
          accept="Pass them, as still true"
          refuse="Withdraw them"
          reasonHint="to withdraw; shown at each address"
        />
      )}
    </Frame>,
  );
}
