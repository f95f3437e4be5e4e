import { setImmediate } from "node:timers/promises";
import type { Actor } from "../../model/access/access.ts";
import { digest } from "../../model/json.ts";
import { LIMITS } from "../../model/limits.ts";
import { type CopiedProblem, type LocalCopy, type LocalCopyInput, MOST_COPIED } from "../../model/lookup/local-copy.ts";
import { isListed, type StoredRecord } from "../../model/records/stored.ts";
import { DAY_MS } from "../../model/times.ts";
import { VERSION } from "../../package-files.ts";
import {
  generationsOf,
  mostMatchedIds,
  newestProblemIds,
  signaturesOfProblems,
} from "../../store/lookup/copied-problems.ts";
import { readState } from "../../store/records/changes.ts";
import { loadRecords } from "../../store/records/load.ts";
import { loadWordings } from "../../store/share/wordings.ts";
import { starterFiles } from "../import/add-starter.ts";
import { listPitfalls } from "../repository/list-pitfalls.ts";
import type { Services } from "../services.ts";
import { chooseSolution, hasWorkedIn } from "./choose-solution.ts";
import { describeProblem } from "./describe-match.ts";

const USE_DAYS = 30;

interface Reader {
  operatorId: string | undefined;
  repository: string | undefined;
}

/** By id: the pitfalls, then the most matched, the starter records and the newest. A stamp changes when the words may. */
async function stampsOf(
  { store: { db }, clock, origin }: Services,
  reader: Reader,
  pitfalls: string[],
): Promise<[id: string, stamp: string][]> {
  const now = clock();
  const since = new Date(now.getTime() - USE_DAYS * DAY_MS).toISOString().slice(0, 10);
  const [{ epoch, rebuilt_slices }, matched, starter, newest] = await Promise.all([
    readState(db),
    mostMatchedIds(db, since, MOST_COPIED),
    starterFiles(),
    newestProblemIds(db, MOST_COPIED),
  ]);
  const wanted = [...new Set([...pitfalls, ...matched, ...starter.keys(), ...newest])];
  const generations = await generationsOf(db, wanted);
  // Notices depend on the day.
  const common = JSON.stringify([VERSION, origin, epoch, rebuilt_slices, now.toISOString().slice(0, 10), reader]);
  return wanted
    .filter((id) => generations.has(id))
    .slice(0, MOST_COPIED)
    .map((id) => [id, digest([common, id, generations.get(id) ?? 0]).slice(0, 20)]);
}

async function answersFor(
  services: Services,
  { operatorId, repository }: Reader,
  record: StoredRecord,
  texts: string[],
): Promise<Pick<CopiedProblem, "worked_here" | "wordings">> {
  const { db } = services.store;
  const advice = await chooseSolution(db, record, { repository });
  const added = record.state.has_wordings ? await loadWordings(db, record.state.id) : [];
  // Whether a fix is quoted depends on who added the wording that found it.
  const unreviewed = texts.filter((text) => added.some((one) => one.unreviewed && one.text === text));
  const groups = [texts.filter((text) => !unreviewed.includes(text)), ...unreviewed.map((text) => [text])];
  const wordings: CopiedProblem["wordings"] = [];
  for (const signatures of groups) {
    const [signature] = signatures;
    if (signature === undefined) continue;
    const answerWith = (hasRival: boolean) =>
      describeProblem(services, { repository, passed_only: true }, operatorId, { record, advice, hasRival }, signature);
    wordings.push({ signatures, answer: await answerWith(false), brief_with_rival: (await answerWith(true)).brief });
  }
  return { worked_here: hasWorkedIn(advice, repository), wordings };
}

/** All that this caller's hook needs to answer by itself, in the words that a lookup would give it. */
export async function localCopy(services: Services, actor: Actor | null, input: LocalCopyInput): Promise<LocalCopy> {
  const { db } = services.store;
  const reader = { operatorId: actor?.operator_id, repository: input.repository || undefined };
  const pitfalls = reader.repository ? (await listPitfalls(services, actor, reader.repository)).pitfalls : [];
  const stamps = await stampsOf(
    services,
    reader,
    pitfalls.map(({ id }) => id),
  );
  const lacking = stamps.filter(([, stamp]) => !input.have?.includes(stamp));
  const ids = lacking.map(([id]) => id);
  const [records, signatures] = await Promise.all([loadRecords(db, ids), signaturesOfProblems(db, ids)]);

  const problems: CopiedProblem[] = [];
  for (const [id, stamp] of lacking) {
    const record = records.get(id);
    const own = signatures.filter(({ problemId }) => problemId === id);
    if (!record || !isListed(record.state) || !own[0]) continue;
    const { product, shared, merit, position } = own[0];
    const answers = await answersFor(
      services,
      reader,
      record,
      own.map(({ text }) => text),
    );
    if (Buffer.byteLength(JSON.stringify(answers)) <= LIMITS.copiedProblemBytes)
      problems.push({ stamp, product, shared, merit, position, ...answers });
    // The embedded store answers on this thread, and lookups must get their turn.
    await setImmediate();
  }
  return { pitfalls, stamps: stamps.map(([, stamp]) => stamp), problems };
}
