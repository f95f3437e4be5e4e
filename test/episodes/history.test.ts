import { expect, test } from "vitest";
import { History } from "../../src/episodes/history/history.ts";
import { rankPitfalls } from "../../src/episodes/history/rank.ts";
import { eventsOf } from "../support/conversations.ts";

/** Each conversation is a day later. `copies` names the conversation whose calls another repeats. */
function learn(conversations, { copies = {}, parents = {} } = {}) {
  const history = new History();
  for (const [at, steps] of conversations.entries()) {
    const origin = copies[at] ?? at;
    for (const event of eventsOf(steps, `c${origin}`))
      history.add({
        conversation: `${at}`,
        parent: parents[at],
        repository: "shop",
        at: `2026-03-0${origin + 1}`,
        event,
      });
    history.endConversations();
  }
  return rankPitfalls(history.all());
}

const NOT_INSTALLED = [["npm test", "sh: 1: vitest: not found", 127], "git status", "npm ci", "npm test"];
const NO_PYTHON = ["python seed.py", "zsh: command not found: python", 127];

test("pitfalls that recur are listed, the costliest first, with what mended them", () => {
  const [first, second, ...rest] = learn([
    [NO_PYTHON, "python3 seed.py 2>&1 | tail -5"],
    NOT_INSTALLED,
    [NO_PYTHON, NO_PYTHON, ...NOT_INSTALLED],
    [...NOT_INSTALLED, ["gh pr list --all", "unknown flag: --all"], "gh pr list --state all"],
  ]);
  expect(first).toMatchObject({ command: "npm test", conversations: 3, lastSeen: "2026-03-04", mendedBy: ["npm ci"] });
  expect(second).toMatchObject({ failures: 3, calls: ["c0_0", "c2_0", "c2_1"], mendedBy: ["python3 seed.py"] });
  expect(rest).toEqual([]);
});

test("two wordings that one command mends are one line", () => {
  const other = [["npm run lint", "Error: Cannot find package 'globals'"], "npm ci", "npm run lint"];
  expect(learn([NOT_INSTALLED, other])).toMatchObject([{ conversations: 2, mendedBy: ["npm ci"] }]);
});

test("the next success is no mend", () => {
  const steps = [["npm test", "Error: STRIPE_API_URL is not set"], "npm run lint", "npm test -- cart"];
  expect(learn([steps, steps])).toMatchObject([{ conversations: 2, mendedBy: [] }]);
});

test("frequency alone lists nothing", () => {
  const steps = [["npm run lint", "error: 3 files are not formatted"], { edit: "a.ts" }, "npm run lint"];
  expect(learn([steps, steps, steps])).toEqual([]);
});

test("a command that gave the mend its value is a part of it", () => {
  const steps = [
    ["kubectl rollout restart deploy/web -n shop", 'Error from server (NotFound): namespaces "shop" not found'],
    ["kubectl get namespaces", "shop-staging Active", 0],
    "kubectl rollout restart deploy/web -n shop-staging",
  ];
  expect(learn([steps, steps])[0].mendedBy).toEqual([`kubectl get namespaces; ${steps[2]}`]);
});

test("a fork and a subagent count with the conversation that they came from", () => {
  expect(learn([NOT_INSTALLED, [...NOT_INSTALLED, ...NOT_INSTALLED]], { copies: { 1: 0 } })).toEqual([]);
  expect(learn([NOT_INSTALLED, NOT_INSTALLED], { parents: { 1: "0" } })).toEqual([]);
  expect(learn(Array(3).fill(NOT_INSTALLED), { copies: { 1: 0 } })).toMatchObject([{ conversations: 2, failures: 2 }]);
});

test("errors that differ in a closing value are one line, unless that names the missing flag", () => {
  const meeting = (error: string) => [["loom weave twill", error], "loom weave twill"];
  const inEach = (error: string) => learn(["silk", "wool"].map((value) => meeting(error + value)));
  expect(inEach("loom: error: the reed cannot take this yarn: ")).toMatchObject([{ conversations: 2 }]);
  expect(learn(["--silk", "--wool"].map((flag) => [[`loom weave ${flag}`, `unknown flag: ${flag}`]]))).toEqual([]);
});

test("a secret is masked before a long command is cut", () => {
  const secret = `ghp_${"Zq7Lm2Xw9Rt4".repeat(3)}`;
  const command = `python seed.py ${"x".repeat(1960)} ${secret}`;
  const steps = [[command, "zsh: command not found: python", 127], command.replace("python", "python3")];
  const [pitfall] = learn([steps, steps]);
  expect(pitfall.command).toMatch(/ <redacted>$/);
  expect(pitfall.mendedBy).toEqual([expect.stringMatching(/ <redacted>$/)]);
});
