export const DAY_MS = 86_400_000;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** "4 Mar 2026", or "4 Mar 2026, 09:30 UTC". Never "3 days ago", which a cached page would get wrong. */
export function readableTime(at: string, withTime = false): string {
  const date = new Date(at);
  const day = `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  return withTime ? `${day}, ${date.toISOString().slice(11, 16)} UTC` : day;
}
