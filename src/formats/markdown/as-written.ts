/** Two comments around a body that import must take letter for letter, whatever it holds. */
const OPENER = /^<!-- as written( \d{1,9})?(?:, line ends ([A-Z ]+))? -->$/;
const LINE_ENDS: Record<string, string> = { LF: "\n", CR: "\r", CRLF: "\r\n" };

const closerOf = (tag: string): string => `<!-- end as written${tag} -->`;

export interface AsWritten {
  closer: string;
  /** How each line ended, since an editor or git may change that. The last one holds for the rest. */
  lineEnds: string[];
}

export function opensAsWritten(line: string): AsWritten | undefined {
  const match = OPENER.exec(line);
  if (!match) return undefined;
  const lineEnds = (match[2] ?? "LF").split(" ").map((name) => LINE_ENDS[name] ?? "\n");
  return { closer: closerOf(match[1] ?? ""), lineEnds };
}

export function joinAsWritten(lines: string[], { lineEnds }: AsWritten): string {
  return lines.map((line, at) => (at === 0 ? line : (lineEnds[at - 1] ?? lineEnds.at(-1)) + line)).join("");
}

export function wrapAsWritten(body: string): string {
  const taken = new Set(body.match(/<!-- end as written(?: \d{1,9})? -->/g));
  let tag = "";
  for (let count = 2; taken.has(closerOf(tag)); count++) tag = ` ${count}`;
  const names = (body.match(/\r\n|\n|\r/g) ?? []).map((end) => end.replace("\r", "CR").replace("\n", "LF"));
  while (names.length > 1 && names.at(-1) === names.at(-2)) names.pop();
  const lineEnds = body.includes("\r") ? `, line ends ${names.join(" ")}` : "";
  return `<!-- as written${tag}${lineEnds} -->\n${body}${body.endsWith("\r") ? "\r\n" : "\n"}${closerOf(tag)}`;
}
