export interface Field {
  label: string;
  value: string;
}

const TAGS = /<\/?(?:details|summary|p|b|i|em|strong|sub|sup|div|span|kbd|br|img|a|video)(?: [^<>]{0,1000})?\/?>/gi;

/** A line of prose without the marks that only dress it. Code spans stay as they are. */
export function withoutMarkup(line: string): string {
  const parts = line.replace(/<\/?code>/g, "`").split(/(`[^`]{1,1000}`)/);
  const bare = (part: string): string =>
    part
      .replace(/!\[[^[\]]{0,200}\]\([^()]{0,500}\)/g, "")
      .replace(TAGS, "")
      .replaceAll("**", "");
  return parts
    .map((part, index) => (index % 2 === 1 ? part : bare(part)))
    .join("")
    .trim();
}

/** What an issue form prints for a field left blank, and what templates leave for the reporter to replace. */
export function isBlank(text: string): boolean {
  const answer = text.replace(/^[\s_*`]{1,4}|[\s_*`.]{1,4}$/g, "");
  return /^(?:no response|n\/?a|none|null|unknown|not sure\b.*|other|i don['’]t know|yes\/no|[-?.]*|\d\.?|\[\]|<\w+>|a clear and concise .*|if applicable, .*|add any other context .*|\[e\.g\. .*|click to expand!?)$/i.test(
    answer,
  );
}

/** A "Label: value" line or a table row of two cells. */
export function fieldOf(line: string): Field | undefined {
  const text = line.trim().replace(/[ \t]+/g, " ");
  const [, label, value = ""] =
    /^([^:|]{1,70}):(?: (.*))?$/.exec(text) ?? /^\| ?([^|]{1,70})\| ?([^|]+)\|?$/.exec(text) ?? [];
  return label ? { label: label.replaceAll("`", "").trim(), value: value.trim() } : undefined;
}

const segmenter = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.|\.\.) +(?=[A-Z`"])/;

export function sentencesOf(text: string): string[] {
  return text.split(segmenter);
}
