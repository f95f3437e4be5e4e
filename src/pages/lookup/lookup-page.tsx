import type { JSX } from "hono/jsx/jsx-runtime";
import type { Refusal } from "../../model/errors.ts";
import type { LookupInput, LookupReply } from "../../model/lookup/lookup.ts";
import type { RecordView } from "../../model/records/view.ts";
import { withMarkdown } from "../../render/html/html.ts";
import { AddTheFix } from "../contribute/links.tsx";
import { Layout, titled } from "../layout.tsx";
import { LookupForm } from "../parts/lookup-form.tsx";
import { NoticeBox } from "../parts/notice.tsx";
import { outlinePage } from "../record/outline.ts";
import type { Site } from "../site.ts";
import { MatchCard, type MatchWithRecord } from "./match-card.tsx";
import { RelatedProblems } from "./related.tsx";

const VERDICTS: Record<LookupReply["verdict"], [heading: string, lede: string | null]> = {
  match: ["This error is known", null],
  possible: ["No sure match, but something similar", "Compare the recorded error with yours before you act on it."],
  none: ["No match", "Nothing on record is close enough to this text, and a wrong fix would cost you more than none."],
};

const ONLY_RELATED = ["These may help", "No recorded error matches this text, so these were found by its words alone."];

function NextSteps(): JSX.Element {
  return (
    <ul>
      <li>If you pasted a summary or a fragment, paste the tool’s own output, with the first error in it.</li>
      <li>
        <a href="/search">Search</a> for an error code or a few words, or <a href="/products">browse by product</a>.
      </li>
    </ul>
  );
}

export function lookupPage(site: Site, input: LookupInput, reply: LookupReply, views: RecordView[]): string {
  const [heading, lede] = reply.verdict === "none" && reply.related ? ONLY_RELATED : VERDICTS[reply.verdict];
  const results = withMarkdown((markdown) =>
    reply.matches.flatMap((match, index): MatchWithRecord[] => {
      const view = views[index];
      return view ? [{ match, view, outline: outlinePage(view, markdown) }] : [];
    }),
  );
  const lines = input.text.split("\n", Math.max(0, ...reply.matches.map(({ why }) => why.line + 1)));
  return String(
    <Layout site={site} title={titled(heading)}>
      <h1>{heading}</h1>
      {lede && <p class="lede">{lede}</p>}
      {results.map((found) => (
        <MatchCard found={found} lines={lines} />
      ))}
      {reply.verdict !== "match" && <RelatedProblems related={reply.related ?? []} text={input.text} />}
      {reply.verdict === "none" && <NextSteps />}
      {reply.verdict !== "match" && <AddTheFix {...input} />}
      <section>
        <h2>Look up another</h2>
        <LookupForm site={site} {...input} />
      </section>
    </Layout>,
  );
}

export function refusedLookupPage(site: Site, typed: Partial<Omit<LookupInput, "limit">>, refusal: Refusal): string {
  return String(
    <Layout site={site} title={titled("That was not looked up")}>
      <h1>That was not looked up</h1>
      <div role="alert">
        <NoticeBox tone="bad">
          {refusal.message} {refusal.code === "too_large" && "Paste the part of the log that holds the first error."}
        </NoticeBox>
      </div>
      <LookupForm {...typed} site={site} />
    </Layout>,
  );
}
