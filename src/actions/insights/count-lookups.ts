import pLimit from "p-limit";
import { COUNTS_KEPT_DAYS, type Miss, MOST_MISSES } from "../../model/insights/insights.ts";
import { dayBefore } from "../../model/insights/repositories.ts";
import { digest } from "../../model/json.ts";
import type { LookupInput, LookupReply, Match } from "../../model/lookup/lookup.ts";
import { noteFingerprint } from "../../model/records/fingerprints.ts";
import { repositoryDigest } from "../../model/repository/digest.ts";
import { DAY_MS } from "../../model/times.ts";
import { addCounts, deleteOldCounts, type NewCounts } from "../../store/insights/counts.ts";
import { suppressedAmong } from "../../store/records/suppressed-hashes.ts";
import type { LookupCounts, Surroundings } from "../services.ts";
import { missesExpireBefore, signatureOfMiss } from "./misses.ts";

const SAVE_MS = 500;

type Unsaved = { [List in keyof NewCounts]: Map<string, NewCounts[List][number]> };

const nothingUnsaved = (): Unsaved => ({
  lookups: new Map(),
  matches: new Map(),
  strikes: new Map(),
  told: new Map(),
  misses: new Map(),
});

function addOne<Row extends { count: number }>(rows: Map<string, Row>, key: string, row: Omit<Row, "count">): void {
  rows.set(key, { ...row, count: (rows.get(key)?.count ?? 0) + 1 } as Row);
}

/**
 * Counts lookups in memory, and adds them to the store twice a second, so that no lookup waits for a write.
 * What cannot be saved is dropped: a retry after a lost reply would count it twice.
 */
export class LookupCounter implements LookupCounts {
  private unsaved = nothingUnsaved();
  private prunedAt = 0;
  private readonly inOrder = pLimit(1);
  private readonly timer = setInterval(() => this.tick(), SAVE_MS).unref();

  constructor(
    private readonly services: Surroundings,
    private readonly onError: (error: unknown) => void,
  ) {}

  count(input: LookupInput, { verdict, matches: [first] }: LookupReply): void {
    const now = this.services.clock().toISOString();
    const day = now.slice(0, 10);
    addOne(this.unsaved.lookups, `${day} ${verdict}`, { day, verdict });
    if (verdict === "match" && first) this.countMatch(input, first, day);
    if (verdict === "none" && this.services.config.keepsMisses) this.countMiss(input.text, now);
  }

  save(alsoPrune = false): Promise<void> {
    return this.inOrder(async () => {
      const { lookups, matches, strikes, told, misses } = this.unsaved;
      this.unsaved = nothingUnsaved();
      if (alsoPrune || misses.size > 0) await this.pruneWhenDue();
      if (lookups.size === 0) return;
      const counts = {
        lookups: [...lookups.values()],
        matches: [...matches.values()],
        strikes: [...strikes.values()],
        told: [...told.values()],
        misses: await this.notErased([...misses.values()]),
      };
      await addCounts(this.services.store.db, counts);
    }).catch(this.onError);
  }

  stop(): Promise<void> {
    clearInterval(this.timer);
    return this.save();
  }

  /** An idle node leaves the database alone, unless misses may expire there. */
  private tick(): void {
    const hasWork = this.unsaved.lookups.size > 0 || this.services.config.keepsMisses;
    if (hasWork && this.inOrder.activeCount === 0) void this.save(true);
  }

  private async notErased(misses: Miss[]): Promise<Miss[]> {
    const erased = await suppressedAmong(
      this.services.store.db,
      misses.map(({ signature }) => noteFingerprint(signature)),
    );
    return misses.filter(({ signature }) => !erased.has(noteFingerprint(signature)));
  }

  private countMatch(input: LookupInput, { id: problem_id, solution, quoted }: Match, day: string): void {
    const { matches, strikes, told } = this.unsaved;
    addOne(matches, `${day} ${problem_id}`, { day, problem_id });
    if (!input.repository || input.repeat) return;
    const repository = repositoryDigest(input.repository);
    addOne(strikes, `${day} ${repository} ${problem_id}`, { day, repository, problem_id });
    if (input.passed_only && quoted && solution)
      addOne(told, `${day} ${repository} ${solution.id}`, { day, repository, solution_id: solution.id });
  }

  private countMiss(text: string, now: string): void {
    const signature = signatureOfMiss(text, this.services.config.allowsInternalNames);
    if (!signature) return;
    const { misses } = this.unsaved;
    const id = digest(signature).slice(0, 20);
    const first_seen = misses.get(id)?.first_seen ?? now;
    if (misses.has(id) || misses.size < MOST_MISSES)
      addOne<Miss>(misses, id, { id, signature, first_seen, last_seen: now });
  }

  private async pruneWhenDue(): Promise<void> {
    const now = this.services.clock();
    if (now.getTime() < this.prunedAt + DAY_MS) return;
    this.prunedAt = now.getTime();
    const counts = dayBefore(now, COUNTS_KEPT_DAYS);
    await deleteOldCounts(this.services.store.db, { counts, misses: missesExpireBefore(now) });
  }
}
