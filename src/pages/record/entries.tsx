import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

export interface Failure {
  attempt: Child;
  result?: Child;
  why?: Child;
  /** It is a reader's note, and not the record's own text. */
  reported?: boolean;
}

export const REPORTED = <small lang="en"> (reported by a reader)</small>;

type Topic = readonly [heading: string | null, entries: Child[] | undefined];

export function Bullets({ entries = [] }: { entries?: Child[] }): JSX.Element | null {
  if (entries.length === 0) return null;
  if (entries.length === 1) return <div class="entry">{entries[0]}</div>;
  return (
    <ul>
      {entries.map((entry) => (
        <li>{entry}</li>
      ))}
    </ul>
  );
}

/** The topics that have entries, each under its heading. Empty when none has. */
export function topics(all: Topic[], Heading: "h3" | "h4" = "h3"): Child[] {
  return all
    .filter(([, entries]) => entries?.length)
    .map(([heading, entries]) => [heading && <Heading lang="en">{heading}</Heading>, <Bullets entries={entries} />]);
}

/** An entry with no stated result may be a remark and not an attempt, so it gets no cross. */
export function Failures({ failures }: { failures: Failure[] }): JSX.Element {
  const explained = ({ result, why, reported }: Failure): boolean => Boolean(result ?? why ?? reported);
  return (
    <ul class="failures">
      {failures
        .toSorted((a, b) => Number(explained(b)) - Number(explained(a)))
        .map((failure) => (
          <li class={explained(failure) ? "failed" : undefined}>
            <div class="attempt">
              {failure.attempt}
              {failure.reported && REPORTED}
            </div>
            {failure.result && (
              <div class="entry">
                <b lang="en">Result:</b> {failure.result}
              </div>
            )}
            {failure.why && (
              <div class="entry">
                <b lang="en">Why it misleads:</b> {failure.why}
              </div>
            )}
          </li>
        ))}
    </ul>
  );
}
