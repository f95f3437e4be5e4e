import type { JSX } from "hono/jsx/jsx-runtime";
import { recordPath } from "../../model/records/addresses.ts";
import type { RecordView } from "../../model/records/view.ts";
import { withMarkdown } from "../../render/html/html.ts";
import { withContributionLinks } from "../contribute/links.tsx";
import { Contents, PageSections } from "../parts/contents.tsx";
import { Credit } from "../parts/text.tsx";
import { RecordFacts, Signatures } from "./facts.tsx";
import { MergeAndSuccessorNotices, TopNotices } from "./notices.tsx";
import { outlinePage } from "./outline.ts";
import { recordParts } from "./record-parts.tsx";
import { Warnings } from "./solution.tsx";
import { isDrawable, VersionStrip } from "./version-strip.tsx";

interface ArticleProps {
  view: RecordView;
  preview?: boolean;
  /** Called when some of its Markdown ran out of time, and is shown as plain text. */
  onTimeout?(): void;
}

/** A whole record. As a `preview` inside another page, it has no list of contents and its title is no h1. */
export function RecordArticle({ view, preview, onTimeout }: ArticleProps): JSX.Element {
  const { document, problem } = view;
  const outline = withMarkdown((markdown) => outlinePage(view, markdown), onTimeout);
  const parts = preview ? recordParts(view, outline) : withContributionLinks(recordParts(view, outline), view);
  const boundary = document.freshness.versions.find(isDrawable);
  const Title = preview ? "h2" : "h1";
  const article = (
    <article class="record" lang={document.language.replaceAll("_", "-")}>
      <Title class="title">{document.title}</Title>
      {problem && (
        <p class="lede">
          <span lang="en">A solution to</span>{" "}
          <a href={recordPath({ kind: "problem", id: problem.id })}>{problem.title}</a>
        </p>
      )}
      <TopNotices document={document} />
      <MergeAndSuccessorNotices view={view} />
      <Signatures signatures={outline.signatures} />
      <RecordFacts view={view} />
      {boundary && <VersionStrip boundary={boundary} product={document.product} />}
      <Warnings outline={outline.own} />
      <Credit text={outline.own.credit} />
      <PageSections parts={parts} />
    </article>
  );
  if (preview) return article;
  return (
    <div class="with-contents">
      {article}
      <Contents parts={parts} />
    </div>
  );
}
