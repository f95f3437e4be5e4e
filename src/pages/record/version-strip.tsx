import type { JSX } from "hono/jsx/jsx-runtime";
import type { Boundary } from "../../model/records/document.ts";

type Stretch = [state: "unknown" | "observed" | "fixed", words: string, versions: string];

function observed({ from, through }: Boundary, product: string): Stretch | null {
  if (from && through) return ["observed", "Observed in", product + (from === through ? from : `${from} – ${through}`)];
  if (from) return ["observed", "Observed from", product + from];
  return through ? ["observed", "Observed up to", product + through] : null;
}

function stretches(boundary: Boundary, product: string): Stretch[] {
  const { from, through, fixed_in } = boundary;
  const all: (Stretch | null)[] = [
    from || !through ? ["unknown", "Earlier:", "unknown"] : null,
    observed(boundary, product),
    through ? ["unknown", fixed_in ? "Between:" : "Later:", "unknown"] : null,
    fixed_in ? ["fixed", "Fixed in", product + fixed_in] : null,
  ];
  return all.filter((stretch) => stretch !== null);
}

export function isDrawable({ from, through, fixed_in }: Partial<Boundary>): boolean {
  return Boolean(from || through || fixed_in);
}

/** Versions from old to new. It is a list, so it reads the same without its colours. */
export function VersionStrip({ boundary, product }: { boundary: Boundary; product: string | null }): JSX.Element {
  const name = boundary.product ?? product;
  return (
    <ol class="strip" aria-label="Versions" lang="en">
      {stretches(boundary, name ? `${name} ` : "").map(([state, words, versions]) => (
        <li class={state}>
          <span>{words}</span> {versions}
        </li>
      ))}
    </ol>
  );
}
