import type { JSX } from "hono/jsx/jsx-runtime";
import type { RelatedProblem } from "../../model/lookup/lookup.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { SearchQuery } from "../../model/records/listing.ts";
import { oneLine } from "../../model/text.ts";
import { Button } from "../parts/forms.tsx";

/** A form and not a link, so that pasted text reaches an address only when its owner asks for that. */
function SearchOn({ text }: { text: string }): JSX.Element | null {
  const q = oneLine(text);
  if (!SearchQuery.shape.q.safeParse(q).success) return null;
  return (
    <form action="/search">
      <input type="hidden" name="q" value={q} />
      <Button look="quiet">Search with these words</Button>
    </form>
  );
}

export function RelatedProblems({ related, text }: { related: RelatedProblem[]; text: string }): JSX.Element {
  return (
    <section>
      {related.length > 0 && <h2>Problems with similar words</h2>}
      {related.length > 0 && (
        <ul class="rows">
          {related.map(({ id, title }) => (
            <li>
              <a class="row-title" href={recordPath({ kind: "problem", id })}>
                {title}
              </a>
            </li>
          ))}
        </ul>
      )}
      <SearchOn text={text} />
    </section>
  );
}
