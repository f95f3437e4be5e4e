import { readFileSync } from "node:fs";
import { casebook } from "../command.ts";

/** The built executable on a store, with an admin's token. */
export async function startNode(settings: Record<string, string>) {
  const command = casebook({ CASEBOOK_RATE_LIMIT: "off", ...settings });
  const node = await command.serve();
  const token = (await command.ok(["token", "create", "--operator", "keeper", "--role", "admin"])).trim();
  return { ...node, command, token };
}

export type Node = Awaited<ReturnType<typeof startNode>>;

/** The most memory that the process has ever held, as Linux reports it. */
export function peakMegabytes({ child }: Node) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024;
}

export async function metric(node: Pick<Node, "get">, name: string) {
  const lines = (await node.get("/metrics")).text.split("\n");
  return Number(lines.find((line) => line.startsWith(`casebook_${name} `))?.replace(/.* /, ""));
}
