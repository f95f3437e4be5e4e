import { existsSync, readdirSync, readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { LONGEST_EPISODE } from "../../episodes/episodes.ts";
import { shortHash } from "../../model/short-hash.ts";
import { DAY_MS } from "../../model/times.ts";
import { orNothing, removeOlder, writeOwnFile } from "../own-files.ts";
import type { ConversationState, Fact, KeptTurn } from "./state.ts";

const CONVERSATION_DAYS = 1;
const FAILURE_DAYS = 90;

const FORGETFUL: ConversationState = {
  turns: () => [],
  append: () => undefined,
  add: () => true,
  has: () => false,
  forget: () => undefined,
  noteFailure: () => undefined,
  recurs: () => false,
};

function createOnce(file: string, text = ""): boolean {
  try {
    writeOwnFile(file, text, "wx");
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EEXIST";
  }
}

/**
 * A folder a conversation, with a log of its turns and an empty file a fact. Appending and creating are atomic, so
 * hooks can run side by side. A conversation with no id remembers nothing.
 */
export function stateInFiles(home: string, conversation: string): ConversationState {
  if (!conversation) return FORGETFUL;
  const [conversations, failures] = [join(home, "hook-state"), join(home, "failures-met")];
  removeOlder(conversations, CONVERSATION_DAYS * DAY_MS);
  const name = shortHash(conversation);
  const folder = join(conversations, name);
  const log = join(folder, "turns");
  const fileOf = (fact: Fact, key: string): string => join(folder, `${fact}.${shortHash(key)}`);
  const firstMetFile = (failure: string): string => join(failures, shortHash(failure));
  return {
    turns() {
      const lines = orNothing(() => readFileSync(log, "utf8").trimEnd().split("\n")) ?? [];
      return lines.slice(-LONGEST_EPISODE).flatMap((line) => orNothing((): KeptTurn => JSON.parse(line)) ?? []);
    },
    append: (turn) => orNothing(() => writeOwnFile(log, `${JSON.stringify(turn)}\n`, "a")),
    add: (fact, key) => createOnce(fileOf(fact, key)),
    has: (fact, key) => existsSync(fileOf(fact, key)),
    forget(facts) {
      const names = orNothing(() => readdirSync(folder)) ?? [];
      for (const file of names.filter((one) => facts.some((fact) => one.startsWith(`${fact}.`))))
        orNothing(() => unlinkSync(join(folder, file)));
    },
    noteFailure(failure) {
      removeOlder(failures, FAILURE_DAYS * DAY_MS);
      createOnce(firstMetFile(failure), name);
    },
    recurs: (failure) => (orNothing(() => readFileSync(firstMetFile(failure), "utf8")) ?? name) !== name,
  };
}
