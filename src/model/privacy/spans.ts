import { HOME_PATH_RULES } from "./home-paths.ts";
import { HOST_RULES } from "./hosts.ts";
import { NAMED_SECRET_RULES } from "./named-secrets.ts";
import { applyRules, type Span } from "./rule.ts";
import { SECRET_FORMAT_RULES } from "./secret-formats.ts";
import { secretlintSpans } from "./secretlint.ts";

const SECRET_RULES = [...SECRET_FORMAT_RULES, ...NAMED_SECRET_RULES];
const CONTEXT_RULES = [...HOME_PATH_RULES, ...HOST_RULES];

/** A colour code or a written-out `\n` ends in a letter, which would hide the start of a token that follows it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const GLUE = /\x1b\[[\d;]{0,20}m|\\[nrt]/g;

/** Everything in `text` that the guard objects to, in order and without overlaps. A secret wins over its context. */
export function findSpans(text: string, allowInternalNames = false): Span[] {
  const unglued = text.replace(GLUE, (glue) => " ".repeat(glue.length));
  const all = [
    ...secretlintSpans(unglued),
    ...applyRules(SECRET_RULES, "secret", unglued),
    ...applyRules(allowInternalNames ? HOME_PATH_RULES : CONTEXT_RULES, "private_context", text),
  ].sort((a, b) => a.start - b.start);
  const spans: Span[] = [];
  for (const span of all) {
    const last = spans.at(-1);
    if (!last || span.start >= last.end) spans.push(span);
    else {
      const winner = last.kind === "secret" || span.kind !== "secret" ? last : span;
      spans[spans.length - 1] = { ...winner, start: last.start, end: Math.max(last.end, span.end) };
    }
  }
  return spans;
}

/** `text` with placeholders for its private context. Secrets stay, so that the guard still refuses them. */
export function maskPrivateContext(text: string, allowInternalNames: boolean): string {
  let masked = "";
  let from = 0;
  for (const { kind, start, end, placeholder } of findSpans(text, allowInternalNames)) {
    if (kind === "secret") continue;
    masked += text.slice(from, start) + placeholder;
    from = end;
  }
  return masked + text.slice(from);
}
