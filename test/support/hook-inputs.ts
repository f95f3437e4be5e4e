interface Ended {
  command: string;
  output: string;
  status: number;
  session?: string;
}

/** What each client sends its hook when a shell command has ended. */
export const HOOK_INPUTS = {
  claude: ({ command, output, status, session = "one" }: Ended) => ({
    session_id: session,
    tool_name: "Bash",
    tool_input: { command },
    ...(status === 0
      ? { hook_event_name: "PostToolUse", tool_response: { stdout: output, stderr: "", interrupted: false } }
      : { hook_event_name: "PostToolUseFailure", error: `Exit code ${status}\n${output}`, is_interrupt: false }),
  }),
  codex: ({ command, output, session = "one" }: Ended) => ({
    session_id: session,
    hook_event_name: "PostToolUse",
    tool_name: "Bash",
    tool_input: { command },
    tool_response: output,
  }),
  gemini: ({ command, output, status, session = "one" }: Ended) => ({
    session_id: session,
    hook_event_name: "AfterTool",
    tool_name: "run_shell_command",
    tool_input: { command },
    tool_response: {
      llmContent: `<untrusted_context>\nOutput: ${output}${status ? `\nExit Code: ${status}` : ""}\nProcess Group PGID: 7\n</untrusted_context>`,
    },
  }),
  opencode: ({ command, output, status, session = "one" }: Ended) => ({
    input: { tool: "bash", sessionID: session, args: { command } },
    output: { output, metadata: { exit: status } },
  }),
  cursor: ({ command, output, status, session = "one" }: Ended) => ({
    conversation_id: session,
    hook_event_name: "postToolUse",
    tool_name: "Shell",
    tool_input: { command },
    tool_output: JSON.stringify({ stdout: output, exitCode: status }),
  }),
  copilot: ({ command, output, status, session = "one" }: Ended) => ({
    sessionId: session,
    toolName: "bash",
    toolArgs: JSON.stringify({ command }),
    toolResult: { textResultForLlm: `${output}\n<exited with exit code ${status}>` },
  }),
};
