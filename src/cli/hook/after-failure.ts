import { type Failure, failureOf } from "../../episodes/failure.ts";
import type { Run } from "../../episodes/run.ts";
import { suspectOf } from "../../episodes/turn.ts";
import type { Finished } from "../../model/episodes/events.ts";
import type { Match } from "../../model/lookup/lookup.ts";
import { maskSecrets } from "../../model/privacy/mask.ts";
import { shortHash } from "../../model/short-hash.ts";
import { addsSomething } from "./adds-something.ts";
import type { HookContext } from "./context.ts";
import { matchMessage, shortCommand } from "./messages.ts";
import type { ConversationState, KeptTurn } from "./state.ts";

const LONGEST_COMMAND = 4000;
/** A longer line is named by the step that failed. */
const LONGEST_LINE = 160;

interface Failed extends Pick<KeptTurn, "request"> {
  failure: Failure;
  message?: string;
}

/** The best match or, if the model has heard of that already, a match for an error that has appeared since. */
function untoldMatch(matches: Match[], state: ConversationState): Match | undefined {
  const errors = matches.filter(({ why }, at) => matches.findIndex((other) => other.why.line === why.line) === at);
  const candidates = errors.filter(({ id }, at) => state.add("seen", id) || at === 0);
  return candidates.find(({ id }) => state.add("told", id));
}

async function matchesOf(failure: Failure, run: Run, { store, state, repository }: HookContext): Promise<Match[]> {
  if (failure.cause === "slip" || failure.cause === "absent" || run.said.trim() === "") return [];
  const repeat = !state.add("met", failure.key);
  // With the store away, the failure is still followed, and its share can wait.
  const reply = await store.lookUp({ text: run.said, passed_only: true, repository, repeat }).catch(() => undefined);
  return reply?.matches.filter(({ verdict }) => verdict === "match") ?? [];
}

function requestFor(
  event: Finished,
  run: Run,
  failure: Failure,
  told: Match | undefined,
  context: HookContext,
): Failed["request"] {
  const { state, repository, keepFailure } = context;
  const handle = event.id ?? `failure_${shortHash(`${Date.now()} ${event.command}`)}`;
  // Of a long line, the next agent needs to know only the step that failed.
  const command = maskSecrets(suspectOf(run.steps, failure.error)?.text ?? "").slice(0, LONGEST_COMMAND);
  keepFailure(handle, { output: maskSecrets(failure.output), command: command || undefined, repository });
  state.noteFailure(`${repository} ${shortHash(failure.key)}`);
  return {
    handle,
    command: shortCommand(event.command.length > LONGEST_LINE ? command : maskSecrets(event.command)),
    told: told && { id: told.id, solution: told.solution },
  };
}

/** Nothing when the command has not failed after all. */
export async function afterFailure(event: Finished, run: Run, context: HookContext): Promise<Failed | undefined> {
  const failure = failureOf(run, event.command);
  if (!failure) return undefined;
  const known = await matchesOf(failure, run, context);
  const { state, fileThatSays } = context;
  const isJustWritten = failure.files.some((file) => state.has("edited", file));
  const helpful = known.filter((match) => addsSomething(match, { ...failure, output: run.said, isJustWritten }));
  if (!failure.certain && helpful.length === 0) return undefined;
  const untold = untoldMatch(helpful, state);
  const told = untold ?? helpful[0];
  const mayBePitfall = known.length === 0 && failure.cause !== "slip" && failure.cause !== "red test";
  return {
    failure,
    message: untold && matchMessage(untold, fileThatSays(untold.steps ?? [])),
    request: told || mayBePitfall ? requestFor(event, run, failure, told, context) : undefined,
  };
}
