import { expect, test } from "vitest";
import { finishedCommand } from "../../../src/cli/hook/input.ts";
import { HOOK_INPUTS } from "../../support/hook-inputs.ts";

const failed = { command: "make", output: "building\nerror: no rule", status: 3 };
const nested = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: "text" } });

test.each([
  ["claude", 3, nested("PostToolUseFailure")],
  ["codex", undefined, nested("PostToolUse")],
  ["gemini", 3, nested("AfterTool")],
  ["opencode", 3, { additionalContext: "text" }],
  ["cursor", 3, { additional_context: "text" }],
  ["copilot", 3, { additionalContext: "text" }],
])("%s's failure is read, and answered in its form", (client, status, answer) => {
  const finished = finishedCommand(HOOK_INPUTS[client](failed));
  expect(finished).toMatchObject({ ...failed, status, conversation: expect.stringContaining("one") });
  expect(finished.answer("text")).toEqual(answer);
});

test.each(["claude", "gemini", "opencode", "cursor", "copilot"])("%s's success has the status 0", (client) => {
  expect(finishedCommand(HOOK_INPUTS[client]({ ...failed, status: 0 })).status).toBe(0);
});

test("another tool or event, an unfinished command and strange input are no finished command", () => {
  const input = HOOK_INPUTS.claude(failed);
  const others = [
    { ...input, tool_name: "Read" },
    { ...input, hook_event_name: "PreToolUse" },
    { ...input, is_interrupt: true },
    { ...input, tool_input: { command: "make", run_in_background: true } },
    { ...input, tool_input: { command: 5 } },
    { ...input, error: { nested: true } },
    { input: null, output: null },
    [],
    null,
    "text",
  ];
  expect(others.map(finishedCommand).filter(Boolean)).toEqual([]);
});

test("a subagent has a conversation of its own", () => {
  const input = HOOK_INPUTS.claude(failed);
  expect(finishedCommand({ ...input, agent_id: "a" }).conversation).not.toBe(finishedCommand(input).conversation);
});
