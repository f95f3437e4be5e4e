import { createContext, Script } from "node:vm";
import { raw } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import xss from "xss";
import { entryHtml, escapeHtml, type HeadingLevel, proseHtml } from "./dialect.ts";

/** Record text that is safe to put in a page. */
export type Html = HtmlEscapedString;

export interface Markdown {
  /** One bullet of a section, or a note. */
  entry(text: string): Html;
  /** A body, or the part of one that is outside the pack. */
  prose(text: string, level: HeadingLevel): Html;
}

const PAGE_TIME_LIMIT_MS = 300;
/** Escaping makes text six times longer at most. Only markup that multiplies, like a ragged table, passes this. */
const MOST_GROWTH = 12;

const MAY_HOLD_MARKDOWN = /[`\n]|\*\*|:\/\//;

const PLAIN_TAGS = "p br hr pre code strong em ul li blockquote h3 h4 table thead tbody tr th td".split(" ");
// The package's types declare this class as a named export, which Node cannot find in its CommonJS.
const { FilterXSS } = xss as unknown as typeof import("xss");
const allowlist = new FilterXSS({
  allowList: { ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, []])), a: ["href", "rel"], ol: ["start"] },
});

function asEscapedText(text: string): Html {
  return raw(text.includes("\n") ? `<pre><code>${escapeHtml(text)}</code></pre>` : escapeHtml(text));
}

function sanitised(text: string, render: (text: string) => string): Html {
  try {
    const html = render(text);
    return html.length > 1000 + text.length * MOST_GROWTH ? asEscapedText(text) : raw(allowlist.process(html));
  } catch {
    // Deep nesting overflows marked's stack.
    return asEscapedText(text);
  }
}

/** Remembers in `done` what it has rendered. Once `outOfTime`, it gives whatever else as plain text. */
function renderer(done: Map<string, Html>, outOfTime: boolean): Markdown {
  const once = (form: string, text: string, render: (text: string) => string): Html => {
    const html = done.get(form + text) ?? (outOfTime ? asEscapedText(text) : sanitised(text, render));
    done.set(form + text, html);
    return html;
  };
  return {
    entry: (text) => (MAY_HOLD_MARKDOWN.test(text) ? once("entry", text, entryHtml) : asEscapedText(text)),
    prose: (text, level) => once(`prose${level}`, text, (source) => proseHtml(source, level)),
  };
}

// Running through node:vm is the one way to interrupt synchronous code. It is a timer here, not a sandbox.
const timed = createContext({});
const runJob = new Script("job()");

/**
 * Gives `build` a renderer for one page. If the page takes too long, `build` runs again, with plain text from where
 * it stopped. So it must be pure, and should render what matters most first.
 */
export function withMarkdown<Result>(build: (markdown: Markdown) => Result, onTimeout?: () => void): Result {
  const done = new Map<string, Html>();
  timed.job = (): Result => build(renderer(done, false));
  try {
    return runJob.runInContext(timed, { timeout: PAGE_TIME_LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    onTimeout?.();
    return build(renderer(done, true));
  } finally {
    timed.job = undefined;
  }
}
