/** Numbers in [0, 1) that depend on the seed alone (mulberry32), so any record can be made without the others. */
export function seeded(seed: number) {
  let state = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item,
    /** Zipf's law: rank `n` comes up about `1 / n` as often as the first. */
    rank: (limit: number) => Math.floor((limit + 1) ** next()) - 1,
  };
}

export type Random = ReturnType<typeof seeded>;

/** Draws its ranks from `size` fixed draws, as a text on one subject comes back to the same words. */
export function onOneTopic(random: Random, size: number): Random {
  const ranks: number[] = [];
  const rank = (limit: number) => {
    const place = random.below(size);
    ranks[place] ??= random.rank(limit);
    return ranks[place];
  };
  return { ...random, rank };
}
