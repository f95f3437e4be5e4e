import { convert, type FormatCallback, type SelectorDefinition } from "html-to-text";
import { Refusal } from "../../model/errors.ts";
import { threadFromText } from "./from-text.ts";
import type { Thread } from "./thread.ts";

/** The parser's time grows with the square of the nesting, which only the number of tags bounds beforehand. */
const MOST_TAGS = 40_000;
const limits = { maxDepth: 150 };

const POSTS = [".markdown-body", ".comment-body"];
const END_OF_POST = "\f\f";

/** An issue's Markdown may open with a comment or `<details>` and still be Markdown. */
export function isHtmlPage(text: string): boolean {
  return (
    /^</.test(text.trimStart()) &&
    /^(?:<!doctype html|<(?:html|head|body|div|main|article|h1)\b)/i.test(withoutPreamble(text))
  );
}

function withoutPreamble(text: string): string {
  return text
    .slice(0, 2000)
    .replace(/<!--.*?-->|<\?xml.*?\?>/gs, "")
    .trimStart();
}

/** A format that puts Markdown's marks around an element's text. */
function between(before: string, after: string, block?: { isPre: boolean }): FormatCallback {
  return (element, walk, builder) => {
    if (block) builder.openBlock({ ...block, leadingLineBreaks: 2 });
    builder.addLiteral(before);
    walk(element.children, builder);
    builder.addLiteral(after);
    if (block) builder.closeBlock({ trailingLineBreaks: 2 });
  };
}

const formatters: Record<string, FormatCallback> = {
  title: between("# ", "", { isPre: false }),
  heading: between("### ", "", { isPre: false }),
  post: between("", END_OF_POST, { isPre: false }),
  fence: between("```\n", "\n```", { isPre: true }),
  code: between("`", "`"),
  cell: between("| ", " "),
  checkbox: ({ attribs }, _walk, builder) => builder.addLiteral("checked" in attribs ? "[x]" : "[ ]"),
};

const formatted = (format: string, ...selectors: string[]): SelectorDefinition[] =>
  selectors.map((selector) => ({ selector, format }));

const selectors: SelectorDefinition[] = [
  ...formatted("skip", "nav", "footer", "aside", "button", "select", "svg", "img", "template", "title", "[hidden]"),
  ...formatted("inline", "a", "pre > code"),
  ...formatted("title", "h1"),
  ...formatted("fence", "pre"),
  ...formatted("code", "code"),
  ...formatted("cell", "td", "th"),
  ...formatted("checkbox", "input[type=checkbox]"),
  ...formatted("post", ...POSTS),
  { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
  {
    selector: 'a[href*="/issues"]',
    format: "anchor",
    options: { hideLinkHrefIfSameAsText: true, linkBrackets: ["(", ")"] },
  },
];

function textOf(html: string, bases: string[], returnDomByDefault: boolean): string {
  const baseElements = { selectors: bases, orderBy: "occurrence" as const, returnDomByDefault };
  return convert(html, { wordwrap: false, limits, baseElements, formatters, selectors });
}

function headOf(html: string): { title: string; url?: string } {
  let url: string | undefined;
  const address: FormatCallback = ({ attribs }) => {
    url ??= attribs.href ?? attribs.content;
  };
  const addresses = ["link[rel=canonical]", 'meta[property="og:url"]'];
  const title = convert(html, {
    wordwrap: false,
    limits,
    baseElements: { selectors: ["head > title", ...addresses], returnDomByDefault: false },
    formatters: { address },
    selectors: formatted("address", ...addresses),
  });
  return { title, url: url ?? /saved from url=\(\d+\)(\S+)/.exec(html.slice(0, 2000))?.[1] };
}

export function threadFromHtml(html: string): Thread {
  if ((html.match(/</g)?.length ?? 0) > MOST_TAGS) {
    throw new Refusal("too_large", `The page is past the limit of ${MOST_TAGS} tags. Copy it as text instead.`);
  }
  const head = headOf(html);
  const posts = textOf(html, POSTS, false).split(END_OF_POST);
  if (posts.length > 1) {
    const { title, url } = threadFromText(head.title);
    return { title, url: head.url ?? url, closed: false, posts, people: [] };
  }
  const page = threadFromText(textOf(html, ["main"], false) || textOf(html, ["body"], true));
  const named = threadFromText(head.title);
  return { ...page, title: page.title ?? named.title, url: head.url ?? page.url ?? named.url };
}
