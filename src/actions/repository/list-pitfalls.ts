import type { Actor } from "../../model/access/access.ts";
import { quotingRule, writtenBy } from "../../model/lookup/quoting.ts";
import { section } from "../../model/pack/sections.ts";
import { signaturesOf } from "../../model/records/content.ts";
import type { StoredRecord } from "../../model/records/stored.ts";
import { EVERYWHERE, lastSuccessIn, rankForRepository } from "../../model/repository/reach.ts";
import {
  DORMANT_DAYS,
  MOST_PITFALLS,
  type Pitfall,
  type PitfallList,
  type PitfallRow,
} from "../../model/repository/repository.ts";
import { DAY_MS } from "../../model/times.ts";
import { stepsOf } from "../../render/brief/sections.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadSolutionEvidence } from "../../store/evidence/tallies.ts";
import { loadRecords } from "../../store/records/load.ts";
import { loadReaches, problemsOfRepository } from "../../store/repository/reach.ts";
import { loadStrikes } from "../../store/repository/strikes.ts";
import type { Services } from "../services.ts";

interface Ranked extends Pick<Pitfall, "id" | "struck" | "last_struck"> {
  /** The last day on which it struck or a fix was confirmed. */
  lastSeen: string;
  isDormant: boolean;
  leadId: string | undefined;
}

interface LoadedPitfall extends Pick<Ranked, "struck" | "last_struck" | "isDormant"> {
  problem: StoredRecord;
  lead: StoredRecord | undefined;
}

const dayOf = (time: string | number): string => new Date(time).toISOString().slice(0, 10);
const latest = (days: string[]): string => days.toSorted().at(-1) ?? "";

async function costliestFirst(db: Db, repository: string, now: Date): Promise<Ranked[]> {
  const ids = await problemsOfRepository(db, repository);
  const [reaches, strikes] = await Promise.all([loadReaches(db, ids), loadStrikes(db, repository)]);
  const dormantBefore = dayOf(now.getTime() - DORMANT_DAYS * DAY_MS);
  const pitfalls: Ranked[] = [];
  for (const id of ids) {
    const solutions = await loadSolutionEvidence(db, id);
    const [lead] = rankForRepository(solutions, reaches, repository);
    const successes = solutions.flatMap((one) => lastSuccessIn(reaches.get(one.id) ?? EVERYWHERE, repository) ?? []);
    const confirmed = latest(successes.map(({ at }) => dayOf(at)));
    // Counts expire, and no export holds them. But what was fixed here has struck here.
    const { count = 1, lastDay = null } = strikes.get(id) ?? {};
    const last_struck = lastDay ?? confirmed;
    const leadId = lead?.scope === "other_repository" ? undefined : lead?.id;
    const lastSeen = latest([last_struck, confirmed]);
    pitfalls.push({ id, struck: count, last_struck, lastSeen, isDormant: lastSeen < dormantBefore, leadId });
  }
  return pitfalls.sort(
    (a, b) =>
      Number(a.isDormant) - Number(b.isDormant) ||
      b.struck - a.struck ||
      b.lastSeen.localeCompare(a.lastSeen) ||
      a.id.localeCompare(b.id),
  );
}

/** A record's error or, where none was printed, what went wrong. */
function errorOf({ revision: { content } }: StoredRecord): string {
  return signaturesOf(content.data)[0] ?? section(content.data.pack, "observed_symptom")[0] ?? content.title;
}

async function loadPitfalls({ store: { db }, clock, lookups }: Services, repository: string): Promise<LoadedPitfall[]> {
  await lookups.save();
  const ranked = (await costliestFirst(db, repository, clock())).slice(0, MOST_PITFALLS);
  const records = await loadRecords(
    db,
    ranked.flatMap(({ id, leadId }) => (leadId ? [id, leadId] : id)),
  );
  return ranked.flatMap(({ id, leadId = "", struck, last_struck, isDormant }) => {
    const problem = records.get(id);
    return problem ? { problem, lead: records.get(leadId), struck, last_struck, isDormant } : [];
  });
}

function quotedTo(reader: string | undefined, { problem, lead, struck, last_struck }: LoadedPitfall): Pitfall {
  const bare = {
    id: problem.state.id,
    signature: null,
    command: null,
    struck,
    last_struck,
    quoted: false,
    solution: null,
  };
  if (!lead) return bare;
  const solution = { id: lead.state.id, revision: lead.revision.number };
  const mayQuote = quotingRule(reader, lead);
  if (!mayQuote(writtenBy(lead))) return { ...bare, solution: { ...solution, steps: [] } };
  const { content } = lead.revision;
  const { signature, command = null } = content.data.shared_from ?? {};
  return {
    ...bare,
    signature: signature ?? (mayQuote(writtenBy(problem)) ? errorOf(problem) : null),
    command,
    quoted: true,
    solution: { ...solution, steps: stepsOf(content) },
  };
}

/** It has only the text that a hook may quote to this caller. */
export async function listPitfalls(services: Services, actor: Actor | null, repository: string): Promise<PitfallList> {
  return { pitfalls: (await loadPitfalls(services, repository)).map((one) => quotedTo(actor?.operator_id, one)) };
}

/** For a page, which marks unreviewed text and does not hold it back. */
export async function listPitfallRows(services: Services, repository: string): Promise<PitfallRow[]> {
  return (await loadPitfalls(services, repository)).map(({ problem, lead, ...strikes }) => {
    const from = lead?.revision.content.data.shared_from;
    return {
      ...strikes,
      id: problem.state.id,
      error: from?.signature ?? errorOf(problem),
      command: from?.command,
      fix: lead && { id: lead.state.id, title: lead.state.title, unreviewed: lead.state.unreviewed },
    };
  });
}
