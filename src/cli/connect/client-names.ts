/** Apart from their table, so that the command line can list them without loading it. */
export const CLIENT_NAMES = ["claude", "codex", "gemini", "opencode", "cursor", "vscode"] as const;

export type ClientName = (typeof CLIENT_NAMES)[number];
