/** One line of the report. Without `met` it is a figure that has no target. */
export interface Row {
  what: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

export const figure = (value: number) =>
  value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export function atLeast(what: string, detail: string, value: number, least: number): Row {
  return { what, measured: `${figure(value)} (${detail})`, target: `at least ${least}`, met: value >= least };
}

export function atMost(what: string, detail: string, value: number, most: number): Row {
  return { what, measured: `${figure(value)} (${detail})`, target: `at most ${most}`, met: value <= most };
}

export async function timed<Value>(work: () => Promise<Value>) {
  const started = performance.now();
  const value = await work();
  return { value, ms: performance.now() - started };
}

/** Runs each contender once a round, so that a slow moment of the machine falls on all. Returns each one's results. */
export async function inTurns<Name extends string, Value>(
  rounds: number,
  contenders: Record<Name, (round: number) => Promise<Value>>,
) {
  const names = Object.keys(contenders) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as Value[]])) as Record<Name, Value[]>;
  for (let round = 0; round < rounds; round += 1) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) results[name].push(await contenders[name](round));
  }
  return results;
}

export function line({ what, measured, target, met }: Row) {
  const verdict = met === undefined ? "" : met ? "pass" : "MISS";
  return `${verdict.padEnd(5)}${what}: ${measured}${target ? `; target ${target}` : ""}`;
}
