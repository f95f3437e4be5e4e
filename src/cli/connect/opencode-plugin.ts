/** OpenCode has no hook commands. Its plugin hands each shell command's end to `hook`, and appends the answer. */
export function openCodePlugin(hook: string[], mark: string): string {
  return `// ${mark}
import { execFile } from "node:child_process";

const [program, ...args] = ${JSON.stringify(hook)};
// On Windows, only a shell finds a command that npm has put on the PATH.
const shell = process.platform === "win32" && program === "casebook";

function ask(input, output) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { shell, timeout: 5000, windowsHide: true }, (_, stdout) => resolve(stdout));
    child.stdin.on("error", () => {}).end(JSON.stringify({ input, output }));
  });
}

export const Casebook = async () => ({
  "tool.execute.after": async (input, output) => {
    if (input.tool !== "bash") return;
    const answer = await ask(input, output).then(JSON.parse).catch(() => undefined);
    if (answer) output.output += \`\\n\\n\${answer.additionalContext}\`;
  },
});
`;
}
