/** Kept out of clients.ts, so that the command line can list the names without loading that file. */
export const CLIENT_NAMES = ["claude", "codex", "gemini", "opencode", "cursor", "vscode"] as const;

export type ClientName = (typeof CLIENT_NAMES)[number];
