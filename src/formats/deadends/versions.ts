interface Bounds {
  from: string | null;
  through: string | null;
}

const NUMBERED = /^v?(\d{1,9}(?:\.\d{1,9}){0,3})(?:\.[x*])?$/;

/** The last series below an exclusive bound: 3.13 gives 3.12, and 3.0 gives 2, meaning every 2.x. */
function seriesBelow(version: string): string | null {
  const parts = version.split(".").map(Number);
  while (parts.at(-1) === 0) parts.pop();
  const last = parts.pop();
  return last === undefined ? null : [...parts, last - 1].join(".");
}

/**
 * The inclusive bounds of a range such as ">=3.11,<3.13", "3.x" or "18+".
 * An end that is open, or is no version number ("humble", "2023-01"), is null.
 */
export function boundsOf(range: string): Bounds {
  const bounds: Bounds = { from: null, through: null };
  for (const clause of range.split(",")) {
    const [, sign = "", rest = "", plus] = /^([<>]=?|==?)?(.*?)(\+)?$/s.exec(clause.replace(/\s/g, "")) ?? [];
    const version = NUMBERED.exec(rest)?.[1];
    if (!version) continue;
    if (sign === "<") bounds.through = seriesBelow(version);
    else if (sign === "<=") bounds.through = version;
    else if (sign.startsWith(">") || plus) bounds.from = version;
    else Object.assign(bounds, { from: version, through: version });
  }
  return bounds;
}
