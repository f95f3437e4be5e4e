import type { JSX } from "hono/jsx/jsx-runtime";
import type { Usage, VerdictCounts } from "../../../model/insights/insights.ts";
import type { Tone } from "../../parts/notice.tsx";
import { Day } from "../../parts/text.tsx";
import { formatNumber } from "../../words.ts";

/** From the bottom of a bar to its top. */
export const VERDICT_NAMES: [keyof VerdictCounts, name: string, Tone][] = [
  ["match", "Matched", "good"],
  ["possible", "Possible", "warn"],
  ["none", "No match", "plain"],
];

export const totalOf = ({ match, possible, none }: VerdictCounts): number => match + possible + none;

/** Past this many days, an outline would hide its bar. */
const MOST_OUTLINED = 60;

type Days = { days: Usage["by_day"] };

function Bar({ counts, x, top }: { counts: Days["days"][number]; x: number; top: number }): JSX.Element {
  let y = top;
  const parts = VERDICT_NAMES.filter(([verdict]) => counts[verdict] > 0).map(([verdict, name, tone]) => {
    y -= counts[verdict];
    return (
      <rect class={tone} x={x + 0.1} y={y} width={0.8} height={counts[verdict]}>
        <title>{`${counts.day}, ${name}: ${formatNumber(counts[verdict])}`}</title>
      </rect>
    );
  });
  return <>{parts}</>;
}

/** The bars stretch to any width, so the labels are HTML around them. */
export function LookupChart({ days }: Days): JSX.Element {
  const top = Math.max(1, ...days.map(totalOf));
  return (
    <figure class="chart">
      <figcaption>
        <span>Lookups a day, up to {formatNumber(top)}</span>
        {VERDICT_NAMES.map(([, name, tone]) => (
          <span class={`evidence ${tone}`}>{name}</span>
        ))}
      </figcaption>
      <svg
        class={days.length > MOST_OUTLINED ? "dense" : undefined}
        viewBox={`0 0 ${days.length} ${top}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Lookups of each day by verdict. The table below has the numbers."
      >
        {days.map((counts, x) => (
          <Bar counts={counts} x={x} top={top} />
        ))}
      </svg>
      <div class="axis">{[days[0], days.at(-1)].map((end) => end && <Day at={end.day} />)}</div>
    </figure>
  );
}

export function LookupTable({ days }: Days): JSX.Element {
  return (
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">Day</th>
          {VERDICT_NAMES.map(([, name]) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {days.toReversed().map((counts) => (
          <tr>
            <th scope="row">
              <Day at={counts.day} />
            </th>
            {VERDICT_NAMES.map(([verdict]) => (
              <td>{formatNumber(counts[verdict])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
