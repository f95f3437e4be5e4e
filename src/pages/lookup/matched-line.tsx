import { stripVTControlCharacters } from "node:util";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Match } from "../../model/lookup/lookup.ts";
import { shorten } from "../../model/text.ts";

const NEIGHBOUR_LENGTH = 160;

/** The line that matched, between its neighbours. No more of the log comes back than that. */
export function MatchedLine({ lines, why }: { lines: string[]; why: Match["why"] }): JSX.Element {
  const neighbour = (number: number): JSX.Element | null => {
    const text = stripVTControlCharacters(lines[number - 1]?.slice(0, NEIGHBOUR_LENGTH * 10) ?? "").trimEnd();
    if (text === "" || why.excerpt.includes(text.trim())) return null;
    return <li value={number}>{shorten(text, NEIGHBOUR_LENGTH)}</li>;
  };
  return (
    <ol class="log" aria-label={`Your text, around line ${why.line}`}>
      {neighbour(why.line - 1)}
      <li value={why.line}>
        <mark>{why.excerpt}</mark>
      </li>
      {neighbour(why.line + 1)}
    </ol>
  );
}
