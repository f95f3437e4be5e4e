import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { withMarkdown } from "../../src/render/html/html.ts";
import { textOf } from "../support/views.ts";

const entry = (text) => String(withMarkdown((markdown) => markdown.entry(text)));
const prose = (text) => String(withMarkdown((markdown) => markdown.prose(text, 3)));

describe.each([
  "It returns Promise<Response>, not Array<string>.",
  "Add __init__.py and _private_ names.",
  "Match *.ts and *.tsx, or **/*.js and **/*.mjs.",
  "Pass *args and **kwargs, then 2**8 or a*b*c.",
  String.raw`Open C:\Users\_me\.config\[x] or \\server\share\*.`,
  "Compare ~/.npmrc with ~/.yarnrc and HEAD~1~.",
  "Call handlers[0](event) and see [1].",
  "Write &amp; or &#60; or &nbsp; in the file.",
  "Clone git@github.com:org/repo from www.example.com.",
  "<!-- kept --> <script>alert(1)</script>",
])("%s", (text) => {
  test("comes out as typed, alone or beside Markdown", () => {
    expect(textOf(entry(text))).toBe(text);
    expect(entry(`${text} \`x\``)).toMatch(/^[^<]*<code>x<\/code>$/);
    expect(textOf(entry(`${text} \`x\``))).toBe(`${text} x`);
    expect(textOf(prose(text)).trim()).toBe(text);
  });
});

test("a bullet keeps code, fenced blocks, bold words and web links", () => {
  expect(entry("Run `a <b>` **first**.")).toBe("Run <code>a &lt;b&gt;</code> <strong>first</strong>.");
  expect(entry("Run:\n\n```sh\necho '<a>' &amp;\n```")).toContain(
    "<pre><code>echo &#39;&lt;a&gt;&#39; &amp;amp;\n</code></pre>",
  );
  expect(entry("[Docs](https://example.com/?a=1&b=2)")).toMatch(
    /^<a href="https:\/\/example.com\/\?a=1&(amp;)?b=2" rel="nofollow ugc">Docs<\/a>$/,
  );
});

test("shell comments, prompts and rules in a bullet are not structure", () => {
  expect(entry("# as root\n> build\n---")).toBe("<p># as root<br>&gt; build<br>---</p>\n");
});

test("prose keeps tables and emphasis, and its headings rank below the page's", () => {
  const html = prose("# Top\n\nIt is *very* slow.\n\n| a |\n|---|\n| 1 |\n\n- [x] done");
  for (const part of ["<h3>Top</h3>", "<em>very</em>", "<td>1</td>", "[x] done"]) expect(html).toContain(part);
});

test("no mixture of markup yields a tag, an attribute or an address outside the allowlist", () => {
  const piece = fc.constantFrom(
    ...["<img src=x onerror=alert(1)//", "<code>", "</code>", "`", "```\n", "\n", "\n\n", "**", "[a](", ")", '"', " "],
    ...["javascript:alert(1)", "https://example.com/", "![a](https://example.com/a.png)", "<", ">", "|", "- ", "a"],
  );
  const allowed =
    /^<\/?(p|br|hr|pre|code|strong|em|ul|ol|li|blockquote|h3|table|thead|tbody|tr|th|td|a)( href="https:[^"]*" rel="nofollow ugc")?>$/;
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const html = entry(pieces.join("")) + prose(pieces.join(""));
    for (const tag of html.match(/<[^>]*>?/g) ?? []) expect(tag).toMatch(allowed);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test.each([
  ["nests too deeply", `${">".repeat(16_000)} a\nb`],
  ["multiplies its size", `${"|a".repeat(150)}|\n${"|-".repeat(150)}|\n${"|b\n".repeat(150)}`],
  ["takes too long", `${"|a".repeat(5000)}|\n${"|-".repeat(5000)}|\n${"|b\n".repeat(20_000)}`],
])("Markdown that %s is shown as plain text, and the next page is unharmed", (_name, text) => {
  const html = prose(text);
  expect(html.startsWith("<pre><code>")).toBe(true);
  expect(textOf(html) === text).toBe(true);
  expect(entry("`x`")).toBe("<code>x</code>");
});

test("the time limit covers the page, however many quick texts fill it, and keeps those done in time", () => {
  const onTimeout = vi.fn();
  const [first, last] = withMarkdown((markdown) => {
    let count = 0;
    while (markdown.entry(`\`x\` ${count}`).includes("<code>")) count += 1;
    return [0, count].map((n) => String(markdown.entry(`\`x\` ${n}`)));
  }, onTimeout);
  expect(onTimeout).toHaveBeenCalledOnce();
  expect(first).toBe("<code>x</code> 0");
  expect(last).toMatch(/^`x` \d+$/);
});
