/** A shell command that has ended, as any client tells of it. */
export interface FinishedCommand {
  /** Empty when the client names none. */
  conversation: string;
  command: string;
  output: string;
  /** Unknown when the client sends none. */
  status?: number;
  /** What to print so that this client's model gets `text`. */
  answer(text: string): object;
}

type Fields = Record<string, unknown>;
type Result = Pick<FinishedCommand, "output" | "status">;

const SHELL_TOOL = /^(?:bash|powershell|shell|run_shell_command|exec_command|run_?(?:in_)?terminal\w*)$/i;
const AFTER_TOOL = /^(?:PostToolUse(?:Failure)?|AfterTool)$/i;
/** Copilot and VS Code put the status in the last line. */
const STATUS_LINE = /(?:^|\n)(?:<[^<>\n]* with exit code (-?\d+)>|Command exited with code (-?\d+))\s*$/;
const GEMINI_ENDING = /(?:\nExit Code: (-?\d+))?(\nSignal: .+)?(\nBackground PIDs: .+)?(?:\nProcess Group PGID: \d+)?$/;
/** The status lines fit in this many characters. */
const ENDING = 300;

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
const statusOf = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** Cursor and Copilot send some objects as JSON in a string. */
function fieldsOf(value: unknown): Fields {
  try {
    const parsed: unknown = typeof value === "string" ? JSON.parse(value) : value;
    return typeof parsed === "object" && parsed !== null ? (parsed as Fields) : {};
  } catch {
    return {};
  }
}

function fromText(text: string): Result {
  const [line = "", copilot, vsCode] = STATUS_LINE.exec(text.slice(-ENDING)) ?? [];
  return { output: text.slice(0, text.length - line.length), status: line ? Number(copilot ?? vsCode) : undefined };
}

function fromFailure(error: string): Result {
  const [line = "", status = 1] = /^Exit code (-?\d+)\s*/.exec(error) ?? [];
  return { output: fromText(error.slice(line.length)).output, status: Number(status) };
}

function fromGemini(content: string): Result | undefined {
  const text = content.replace(/^<untrusted_context>\n/, "").replace(/\n<\/untrusted_context>$/, "");
  // A command that was cancelled or sent to the background has no such start.
  if (!text.startsWith("Output: ")) return undefined;
  const [ending = "", status, signal] = GEMINI_ENDING.exec(text.slice(-ENDING)) ?? [];
  return {
    output: text.slice("Output: ".length, text.length - ending.length),
    status: Number(status ?? (signal ? 1 : 0)),
  };
}

function fromStreams({ stdout, stderr, output, exitCode, exit_code }: Fields, otherwise?: number): Result | undefined {
  const streams = [stdout, stderr, output].filter((stream) => typeof stream === "string");
  return streams.length > 0
    ? { output: streams.join("\n"), status: statusOf(exitCode ?? exit_code) ?? otherwise }
    : undefined;
}

function resultOf(input: Fields): Result | undefined {
  const { tool_response: response, tool_output: cursor } = input;
  const error = input.error ?? input.error_message;
  if (typeof error === "string") return fromFailure(error);
  if (typeof response === "string") return fromText(response);
  if (cursor !== undefined) return fromStreams(fieldsOf(cursor)) ?? fromText(textOf(cursor));
  const copilot = fieldsOf(input.toolResult ?? input.tool_result);
  const copilotText = copilot.textResultForLlm ?? copilot.text_result_for_llm;
  if (typeof copilotText === "string") return fromText(copilotText);
  const fields = fieldsOf(response);
  if (fields.interrupted || fields.backgroundTaskId) return undefined;
  // Claude Code has another event for a failure.
  return typeof fields.llmContent === "string" ? fromGemini(fields.llmContent) : fromStreams(fields, 0);
}

/** The two arguments of an OpenCode plugin, in the keys of the other clients. */
function fromOpenCode({ input, output }: Fields): Fields {
  const [{ tool, sessionID, args }, { output: text, metadata }] = [fieldsOf(input), fieldsOf(output)];
  const result = { output: text, exitCode: fieldsOf(metadata).exit };
  return { toolName: tool, sessionId: sessionID, toolArgs: args, tool_output: result };
}

function answerOf(input: Fields, event: string, text: string): object {
  if ("conversation_id" in input) return { additional_context: text };
  if (!event || "toolName" in input || "tool_result" in input) return { additionalContext: text };
  return { hookSpecificOutput: { hookEventName: event, additionalContext: text } };
}

/** Nothing for another event or tool, or for a command that was interrupted or is still running. */
export function finishedCommand(sent: unknown): FinishedCommand | undefined {
  const fields = fieldsOf(sent);
  const input = "input" in fields && "output" in fields ? fromOpenCode(fields) : fields;
  const event = textOf(input.hook_event_name ?? input.hookEventName);
  const { command, run_in_background, is_background, isBackground } = fieldsOf(input.tool_input ?? input.toolArgs);
  if (!SHELL_TOOL.test(textOf(input.tool_name ?? input.toolName)) || (event && !AFTER_TOOL.test(event)))
    return undefined;
  if (typeof command !== "string" || input.is_interrupt || run_in_background || is_background || isBackground) {
    return undefined;
  }
  const result = resultOf(input);
  // A subagent has its parent's session, but has not heard what the parent was told.
  const ids = [input.conversation_id ?? input.session_id ?? input.sessionId, input.agent_id];
  const conversation = ids[0] ? JSON.stringify(ids) : "";
  return result && { ...result, conversation, command, answer: (text) => answerOf(input, event, text) };
}
