import { stripVTControlCharacters } from "node:util";
import { closesFence, fenceOf } from "../../model/pack/blocks.ts";

/** Longer lines are minified code or data. Cutting them bounds the work of every later pattern. */
const LONGEST_LINE = 4000;
export const CUT_MARK = "[cut]";

/** Removes what depends on the editor or terminal that the text went through. */
export function cleanText(text: string): string {
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => {
    const cut =
      line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 10).split(/\S{0,200}$/, 1)[0]} ${CUT_MARK}` : line;
    return stripVTControlCharacters(cut)
      .replace(/[\u00a0\u202f]/g, " ")
      .replace(/(?!\t)[\p{Cc}\ufeff\u200b\u202a-\u202e\u2066-\u2069]/gu, "")
      .trimEnd();
  });
  return lines.join("\n").toWellFormed().normalize("NFC");
}

const HTML_TAGS = "details|summary|p|div|span|section|center|br|hr|img|a|b|i|em|strong|sub|sup|kbd|video|ul|ol|li";
const INLINE_TAG = new RegExp(
  `</?(?:${HTML_TAGS})(?: [^<>]{0,1000})?/?>|!\\[[^[\\]]{0,200}\\]\\([^()]{0,500}\\)`,
  "gi",
);
/** An MDX component, an admonition, or a site generator's shortcode, alone on its line. */
const CONTAINER =
  /^(?:<\/?[A-Z][a-z]\w*(?: [^<>]*)?\/?>|:::.*|(?:!!!|\?\?\?\+?|===) [\w"].*|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\}|> \[![A-Z]+\])$/;
const MDX_STATEMENT = /^(?:import .* from ["'].*|import ["'].*|export (?:const|default) .*[;}])$/;

/** The heading that a line of markup stands for: a fold's summary, or an HTML heading. */
function headingIn(line: string): string | undefined {
  const [, level, text] = /^<h([1-6])[^<>]*>(.*)<\/h\1>$/.exec(line) ?? [];
  if (level) return `${"#".repeat(Number(level))} ${text}`;
  const fold =
    /<summary>(.*)<\/summary>|^(?:<(?:Accordion|Collaps|Details|Expand)[^<>]*(?:title|summary)=|\?\?\?\+? \w+ )"((?:[^"]|"(?![ >/]|$))*)"/.exec(
      line,
    );
  const title = (fold?.[1] ?? fold?.[2])?.replace(/<\/?h\d>|\*\*/g, "").trim();
  return title && `**${title}**`;
}

function withoutTags(line: string): string {
  const parts = line.replace(/<\/?code>/g, "`").split(/(`[^`]{1,1000}`)/);
  return parts.map((part, at) => (at % 2 ? part : part.replace(/<br ?\/?>/gi, " ").replace(INLINE_TAG, ""))).join("");
}

/** The lines of a post in plain Markdown: without comments, HTML, and the syntax of MDX and of site generators. */
export function plainMarkdown(text: string): string[] {
  let fence: string | undefined;
  let inComment = false;
  /** What a container's content is indented by. Markdown would take that for code. */
  let margin: number | undefined = 0;
  return text.split("\n").map((raw) => {
    const indent = raw.length - raw.trimStart().length;
    if (raw !== "" && !fence) margin = Math.min(margin ?? indent, indent);
    let line = raw.slice(Math.min(margin ?? 0, indent));
    if (fence) {
      if (closesFence(line.trim(), fence)) fence = undefined;
      return line;
    }
    line = (inComment ? `<!--${line}` : line).replace(/(?<!`)(?:<!--.*?(-->|$)|\{\/\*.*?\*\/\})/g, (_comment, end) => {
      inComment = end === "";
      return "";
    });
    fence = fenceOf(line.trim());
    if (fence) return line;
    const heading = headingIn(line.trim());
    const isContainer = CONTAINER.test(line.trim()) || /^\s*<\/?(?:details|div|section)\b/.test(line);
    if (heading || isContainer) margin = undefined;
    if (CONTAINER.test(line.trim()) && !heading) return line.trim().startsWith(">") ? ">" : "";
    return MDX_STATEMENT.test(line) ? "" : withoutTags(heading ?? line).trimEnd();
  });
}
