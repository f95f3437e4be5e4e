import { signatureOfLine } from "../../matching/signature-text.ts";
import type { ConversationEvent } from "../../model/episodes/events.ts";
import { maskSecrets } from "../../model/privacy/mask.ts";
import { type Episode, Episodes, isPitfall } from "../episodes.ts";
import { mendOf } from "./mends.ts";
import { type SeenTurn, seenTurn } from "./seen.ts";
import type { Strike, Tally } from "./tally.ts";

export interface PastEvent {
  /** One stream of events. A subagent has its own. */
  conversation: string;
  /** For a subagent, the conversation that started it. */
  parent?: string;
  repository: string | undefined;
  at: string;
  event: ConversationEvent;
}

interface Followed extends SeenTurn {
  repository: string | undefined;
  strike: Strike;
  /** An earlier transcript had this call too. */
  isCopy: boolean;
  tally?: Tally;
}

const LONGEST_TEXT = 2000;
/** Some providers only number the calls of a conversation. */
const SHORTEST_RANDOM_ID = 20;

/** A piece of a string keeps the whole of it in memory, and a copy does not. */
const copyOf = (text: string): string => structuredClone(text.slice(0, LONGEST_TEXT));

/** For text that is shown. No rule knows a secret once it has been cut. */
const maskedCopyOf = (text: string): string => copyOf(text.length > LONGEST_TEXT ? maskSecrets(text) : text);

/** Follows many conversations, and tallies their failures. It keeps nothing of a command that succeeded long ago. */
export class History {
  private readonly tallies = new Map<string, Tally>();
  private readonly streams = new Map<string, Episodes<Followed>>();
  /** The conversation in which a call was first seen. A resumed or forked one repeats its calls. */
  private readonly callsSeen = new Map<string, string>();
  /** What each conversation counts as. */
  private readonly originals = new Map<string, string>();

  add({ conversation, parent, repository, at, event }: PastEvent): void {
    const turn = seenTurn(event);
    if (!turn) return;
    const call = event.type === "finished" ? event.id : undefined;
    const name = parent ?? conversation;
    const isTelling = event.type === "finished" && (turn.failure || !this.originals.has(name));
    const isCopy = isTelling && this.isCopy(call ?? event.command, at, name);
    const strike = { conversation: this.originals.get(name) ?? name, call, at };
    const followed: Followed = { ...turn, repository, strike, isCopy: Boolean(isCopy) };
    if (turn.failure?.cause === "outside" || turn.failure?.cause === "unknown") this.count(followed);
    const stream = this.streams.get(conversation) ?? new Episodes<Followed>();
    this.streams.set(conversation, stream);
    for (const episode of stream.add(followed)) this.conclude(episode);
  }

  /** Lets go of the open episodes, once a transcript has ended. */
  endConversations(): void {
    this.streams.clear();
  }

  /** Those that ran a command. */
  conversations(): number {
    return new Set(this.originals.values()).size;
  }

  all(): Tally[] {
    return [...this.tallies.values()];
  }

  private isCopy(call: string, at: string, conversation: string): boolean {
    const key = copyOf(call.length < SHORTEST_RANDOM_ID ? `${call} ${at}` : call);
    const first = this.callsSeen.get(key);
    const original = first ?? this.originals.get(conversation) ?? conversation;
    this.callsSeen.set(key, original);
    this.originals.set(conversation, original);
    return first !== undefined;
  }

  private count(turn: Followed): void {
    const { repository, failure, found, command, strike } = turn;
    if (!failure?.suspect || !found?.error || turn.tally) return;
    const [signature, program] = [copyOf(signatureOfLine(found.error)), copyOf(failure.suspect.program)];
    const key = `${repository} ${signature}`;
    const texts = { error: maskedCopyOf(found.error), command: maskedCopyOf(command) };
    const empty = {
      repository,
      signature,
      program,
      cause: failure.cause,
      strikes: [],
      mends: [],
      pitfalls: 0,
      edits: 0,
    };
    const tally: Tally = this.tallies.get(key) ?? { ...empty, ...texts };
    if ((tally.strikes.at(-1)?.at ?? "") < strike.at) Object.assign(tally, texts);
    if (!turn.isCopy) tally.strikes.push(strike);
    this.tallies.set(key, tally);
    turn.tally = tally;
  }

  private conclude(episode: Episode<Followed>): void {
    const { failed, mendedBy } = episode;
    if (failed.tally && mendedBy === "edit") failed.tally.edits += 1;
    if (!isPitfall(episode, false)) return;
    // Errors in the source and probes are many, so one is counted only where it has proved to be a pitfall.
    this.count(failed);
    const { tally } = failed;
    if (!tally) return;
    const mend = mendOf(episode);
    tally.pitfalls += 1;
    if (mend)
      tally.mends.push({ ...mend, commands: maskedCopyOf(mend.commands), conversation: failed.strike.conversation });
  }
}
