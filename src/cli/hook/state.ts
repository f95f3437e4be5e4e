import type { Turn } from "../../episodes/turn.ts";

/** What a later report needs of a match. */
export interface KnownProblem {
  id: string;
  solution: { id: string; revision: number } | null;
}

/** A turn as the hook keeps it. Its words are digests, since a command may hold a secret. */
export interface KeptTurn extends Turn {
  /** For a failure that may be asked about. The command is masked. */
  request?: { handle: string; command: string; told?: KnownProblem };
}

/** `told`, `seen` and `start` are what the model knows, and loses with its context. */
export type Fact = "told" | "seen" | "start" | "met" | "asked" | "edited" | "trouble";

/** What the hook remembers of one conversation. */
export interface ConversationState {
  /** The last turns, as many as an episode can span. */
  turns(): KeptTurn[];
  append(turn: KeptTurn): void;
  /** False if the fact was there already. Of hooks that run side by side, one gets true. */
  add(fact: Fact, key: string): boolean;
  has(fact: Fact, key: string): boolean;
  forget(facts: Fact[]): void;
  noteFailure(failure: string): void;
  /** Whether another conversation noted the failure first. */
  recurs(failure: string): boolean;
}
