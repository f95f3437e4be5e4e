import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

/** A section of a long page. */
export interface PageSection {
  id: string;
  heading: string;
  /** Set when the body brings its own heading. */
  headed?: boolean;
  body: Child;
}

export function PageSections({ parts }: { parts: PageSection[] }): JSX.Element {
  return (
    <>
      {parts.map(({ id, heading, headed, body }) => (
        <section id={id}>
          {!headed && <h2 lang="en">{heading}</h2>}
          {body}
        </section>
      ))}
    </>
  );
}

export function Contents({ parts }: { parts: PageSection[] }): JSX.Element | null {
  if (parts.length < 3) return null;
  return (
    <nav class="contents" aria-label="On this page">
      <p class="eyebrow">On this page</p>
      {parts.map(({ id, heading }) => (
        <a href={`#${id}`}>{heading}</a>
      ))}
    </nav>
  );
}
