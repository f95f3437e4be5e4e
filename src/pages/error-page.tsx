import type { JSX } from "hono/jsx/jsx-runtime";
import type { ProblemDetails } from "../model/errors.ts";
import { Layout, titled } from "./layout.tsx";
import { LookupForm } from "./parts/lookup-form.tsx";
import { Meta, Sentence } from "./parts/text.tsx";
import type { Site } from "./site.ts";

const HEADINGS: Record<number, string> = {
  401: "Sign in to go on",
  403: "This is not open to you",
  404: "There is no such page",
  410: "This text was erased",
  413: "That was too much to send",
  429: "Too many requests",
  500: "Something went wrong on our side",
  503: "Casebook cannot answer right now",
};

/** The API's hints speak of headers. These have better advice for someone in a browser. */
function NextStep({ site, status, code, hint }: ProblemDetails & { site: Site }): JSX.Element {
  if (status === 401) {
    return (
      <>
        <p>An admin of this server can give you a token or a link.</p>
        <a class="button primary" href="/desk/sign-in">
          Sign in
        </a>
      </>
    );
  }
  if (code === "role_too_low") {
    return (
      <p>
        Ask an admin of this server for that role, or <a href="/desk/sign-in?next=/desk">sign in as someone else</a>.
      </p>
    );
  }
  if (code === "not_found") {
    return (
      <>
        <p>
          Check the address, <a href="/search">search</a>, <a href="/problems">browse the problems</a>, or paste the
          error that brought you here.
        </p>
        <LookupForm site={site} />
      </>
    );
  }
  if (status === 429 || (status === 503 && code !== "read_only")) {
    return <p>This does not mean that the page is gone. Wait a moment, then reload.</p>;
  }
  return (
    <p>
      <Sentence text={hint} />
    </p>
  );
}

export function errorPage(site: Site, problem: ProblemDetails): string {
  const heading = HEADINGS[problem.status] ?? problem.title;
  const places = problem.errors?.filter(({ detail }) => !problem.detail.includes(detail)) ?? [];
  return String(
    <Layout site={site} title={titled(heading)}>
      <p class="eyebrow">Error {problem.status}</p>
      <h1>{heading}</h1>
      <p class="lede">{problem.detail}</p>
      {places.length > 0 && (
        <ul>
          {places.map(({ pointer, detail }) => (
            <li>
              <code>{pointer}</code> {detail}
            </li>
          ))}
        </ul>
      )}
      <NextStep site={site} {...problem} />
      <div class="small-print">
        <Meta items={[<code>{problem.code}</code>, ["Request ", <code>{problem.request_id}</code>]]} />
      </div>
    </Layout>,
  );
}
