import { LRUCache } from "lru-cache";
import { DAY_MS } from "../../model/times.ts";
import type { Representation } from "../representation.ts";

/** For replies that draw on the whole store. Any change evicts them. */
export const WHOLE_STORE = "*";

const MOST_VARIANTS = 16;
const ENTRY_OVERHEAD = 1024;
const PROVISIONAL_MS = 10_000;

type Kept = Representation & { retryAt?: number };

interface Entry {
  /** Freshness depends on the date, so an entry lasts until midnight, UTC. */
  day: number;
  variants: Map<string, Kept>;
}

function bytesOf({ variants }: Entry): number {
  let bytes = 0;
  for (const { body } of variants.values()) bytes += body.length + ENTRY_OVERHEAD;
  return bytes;
}

/** Rendered replies by record id. It is used only while it is known to have seen every change. */
export class ResponseCache {
  readonly counts = { hits: 0, misses: 0 };
  private readonly entries: LRUCache<string, Entry>;
  private readonly turnedAway = new Set<string>();
  private evictions = 0;
  private trustedUntil = 0;

  constructor(
    bytes: number,
    private readonly clock: () => Date,
  ) {
    this.entries = new LRUCache({ maxSize: Math.max(bytes, 1), sizeCalculation: bytesOf });
  }

  get bytes(): number {
    return this.entries.calculatedSize;
  }

  /** `time` is on the scale of `performance.now()`. */
  trustUntil(time: number): void {
    this.trustedUntil = time;
  }

  evict(touched: string[] | "all"): void {
    if (touched.length === 0) return;
    this.evictions += 1;
    if (touched === "all") this.entries.clear();
    else for (const id of [...touched, WHOLE_STORE]) this.entries.delete(id);
  }

  async through(id: string, variant: string, make: () => Promise<Representation>): Promise<Representation> {
    const now = this.clock().getTime();
    const day = Math.floor(now / DAY_MS);
    const entry = performance.now() < this.trustedUntil ? this.entries.get(id) : undefined;
    const kept = entry?.day === day ? entry.variants.get(variant) : undefined;
    const cached = kept && now < (kept.retryAt ?? Number.POSITIVE_INFINITY) ? kept : undefined;
    this.counts[cached ? "hits" : "misses"] += 1;
    if (cached) return cached;

    const evictions = this.evictions;
    const made = await make();
    // A provisional reply is made again at once, and then only now and again: some text always runs out of time.
    const toKeep = made.provisional ? { ...made, retryAt: kept ? now + PROVISIONAL_MS : now } : made;
    // A write that landed meanwhile may be missing from what was read.
    if (evictions === this.evictions) this.keep(id, variant, toKeep, day);
    return made;
  }

  /** Once the cache is full, a record must be asked for twice to get in, so that a crawler pushes nothing out. */
  private admits(id: string, bytes: number): boolean {
    if (this.bytes + bytes <= this.entries.maxSize || this.turnedAway.delete(id)) return true;
    if (this.turnedAway.size > this.entries.size) this.turnedAway.clear();
    this.turnedAway.add(id);
    return false;
  }

  private keep(id: string, variant: string, made: Kept, day: number): void {
    const entry = this.entries.peek(id);
    if (!entry && !this.admits(id, made.body.length + ENTRY_OVERHEAD)) return;
    const others = entry?.day === day ? [...entry.variants].slice(1 - MOST_VARIANTS) : [];
    this.entries.set(id, { day, variants: new Map([...others, [variant, made]]) });
  }
}
