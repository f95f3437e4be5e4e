import type { FoundRecord, ProblemList } from "../../../model/records/listing.ts";
import { Button, TextField } from "../../parts/forms.tsx";
import { Badge } from "../../parts/notice.tsx";
import { Pager } from "../../parts/pager.tsx";
import { withQuery } from "../../parts/query.ts";
import { Credit, Day, Meta } from "../../parts/text.tsx";
import { counted, label } from "../../words.ts";
import { type Desk, deskPath, Frame } from "../frame.tsx";

export function findPage(
  desk: Desk,
  q: string | undefined,
  { results, pagination }: ProblemList,
  others: FoundRecord[],
): string {
  const problems = results.filter(({ id }) => !others.some((other) => other.id === id));
  return String(
    <Frame desk={desk} title="Records" tab="records">
      <h1>Records</h1>
      <form class="fields" action="/desk/records">
        <TextField
          label="Find a record"
          hint="by words, id or address"
          type="search"
          name="q"
          value={q}
          maxlength={500}
        />
        <Button>Find</Button>
      </form>
      {pagination.total + others.length === 0 && (
        <p class="empty">
          No problem was found. You can <a href="/desk/add">add one</a>.
        </p>
      )}
      <ul class="rows">
        {others.map(({ id, kind, title, status }) => (
          <li>
            <a class="row-title" href={deskPath(id)}>
              {title}
            </a>
            <Meta
              items={[label(kind), status !== "open" && <Badge tone="warn">{label(status)}</Badge>, <code>{id}</code>]}
            />
          </li>
        ))}
        {problems.map(({ id, title, product, solution_count, updated_at, attribution }) => (
          <li>
            <a class="row-title" href={deskPath(id)}>
              {title}
            </a>
            <Meta items={[product, counted(solution_count, "solution"), <Day at={updated_at} />, <code>{id}</code>]} />
            <Credit text={attribution} />
          </li>
        ))}
      </ul>
      <Pager
        pagination={pagination}
        of="problems"
        href={(page) => withQuery("/desk/records", { q, page, limit: pagination.limit })}
      />
    </Frame>,
  );
}
