import { Marked, type MarkedExtension, type TokenizerObject } from "marked";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character);
}

// To marked, `undefined` means "not this token" and `false` means "use the standard rule".
const off = (): undefined => undefined;
const onlyIf = (applies: boolean): false | undefined => (applies ? false : undefined);

const WEB_LINK = /^\[[^\]\n]{1,500}\]\(https?:\/\//i;
const BOLD_WORDS = /^\*\*[\p{L}\p{N}`][^*\n]{0,300}(?<![\s/(])\*\*(?![\p{L}\p{N}/*])/u;
const ITALIC_WORDS = /^\*\p{L}[\p{L} '’-]{0,300}(?<! )\*(?![\p{L}\p{N}/*])/u;

/**
 * Records are full of text that Markdown would eat: `<T>`, `__init__`, `*.ts`, `C:\_x`, `~/a`, `f[0](x)`.
 * So there is no raw HTML, escape, entity, image or underscore emphasis, and stars count only around words.
 */
function asTyped(emphasis: RegExp[]): MarkedExtension {
  return {
    tokenizer: {
      html: off,
      tag: off,
      escape: off,
      def: off,
      reflink: off,
      del: off,
      autolink: off,
      link: (source) => onlyIf(WEB_LINK.test(source)),
      url: (source) => onlyIf(/^https?:\/\//i.test(source)),
      emStrong: (source, _masked, before = "") =>
        onlyIf(/^[\s(]?$/.test(before) && emphasis.some((form) => form.test(source))),
    },
    renderer: {
      text: (token) => ("tokens" in token && token.tokens ? false : escapeHtml(token.raw)),
      checkbox: ({ checked }) => (checked ? "[x] " : "[ ] "),
      link({ href, tokens }) {
        return `<a href="${escapeHtml(href)}" rel="nofollow ugc">${this.parser.parseInline(tokens)}</a>`;
      },
    },
  };
}

/** In a bullet, `# x` is a shell comment, `> x` a prompt and `---` part of some output. */
const NO_STRUCTURE: TokenizerObject = { heading: off, lheading: off, hr: off, blockquote: off, code: off };

const entries = new Marked(asTyped([BOLD_WORDS]), { breaks: true, tokenizer: NO_STRUCTURE });

/** All of a record's headings get one level, so that none can outrank the page's own. */
function proseUnder(level: number): Marked {
  return new Marked(asTyped([BOLD_WORDS, ITALIC_WORDS]), {
    renderer: {
      heading({ tokens }) {
        return `<h${level}>${this.parser.parseInline(tokens)}</h${level}>`;
      },
    },
  });
}

const prose = { 3: proseUnder(3), 4: proseUnder(4) };
export type HeadingLevel = keyof typeof prose;

export function entryHtml(text: string): string {
  return text.includes("\n") ? entries.parse(text, { async: false }) : entries.parseInline(text, { async: false });
}

export function proseHtml(text: string, level: HeadingLevel): string {
  return prose[level].parse(text, { async: false });
}
