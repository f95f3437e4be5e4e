import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";
import xss from "xss";
import type { RecordView } from "../../../model/records/view.ts";
import type { Duplicate } from "../../../model/review/proposal.ts";
import { NoticeBox } from "../../parts/notice.tsx";
import { RecordArticle } from "../../record/article.tsx";
import { deskPath } from "../frame.tsx";

export const LIKENESS: Record<Duplicate["reason"], string> = {
  signature: "the same error",
  similar: "a similar error",
  title: "a similar title",
};

/** The links open in a new tab, so that a text in progress stays. */
export function Duplicates({ duplicates }: { duplicates: Duplicate[] }): JSX.Element | null {
  if (duplicates.length === 0) return null;
  return (
    <NoticeBox tone="warn" title="Likely duplicates">
      <ul>
        {duplicates.map(({ id, title, reason }) => (
          <li>
            <a href={deskPath(id)} target="_blank" rel="noopener">
              {title}
            </a>{" "}
            has {LIKENESS[reason]}.
          </li>
        ))}
      </ul>
    </NoticeBox>
  );
}

// The package's types declare this as a named export, which Node cannot find in its CommonJS.
const { parseTag } = xss as unknown as typeof import("xss");

/** Links to this site lead to pages that are not there yet, so they go. Others open in a new tab, and the typing stays. */
function withPreviewLinks(html: string, origin: string): string {
  const rewrite = (tag: string): string => {
    if (tag.includes('href="#')) return tag;
    const isOutside = tag.includes('href="http') && !tag.includes(`href="${origin}/`);
    return isOutside ? tag.replace("<a", '<a target="_blank"') : "<a>";
  };
  return parseTag(
    html,
    (_from, _to, name, tag, isClosing) => (name === "a" && !isClosing ? rewrite(tag) : tag),
    (text) => text,
  );
}

export function Preview({ view }: { view: RecordView }): JSX.Element {
  return (
    <section class="preview" aria-label="Preview">
      <p class="eyebrow">Preview · not published</p>
      {raw(
        withPreviewLinks(String(<RecordArticle view={view} preview />), new URL(view.document.canonical_url).origin),
      )}
    </section>
  );
}
