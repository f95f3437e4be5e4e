import { digest } from "../../model/json.ts";
import type { QuotedFinding } from "../../model/privacy/scan.ts";
import type { ShownFinding } from "../../pages/desk/parts/findings.tsx";
import { label } from "../../pages/words.ts";

const MOST_UNDECIDED = 100;
const MOST_LINES = 3;
/** How much of a long line is shown on each side of a finding. */
const CONTEXT = 80;

interface Met {
  finding: QuotedFinding;
  /** The form's field, or the name of a file. */
  place: string;
  isFile: boolean;
}

/** Where `found` starts in `text`, once for each line. */
function linesHolding(text: string, found: string): ShownFinding["lines"] {
  const sought = found.trim().split("\n", 1)[0] ?? "";
  const lines: ShownFinding["lines"] = [];
  for (let at = sought ? text.indexOf(sought) : -1; at >= 0 && lines.length < MOST_LINES; ) {
    const start = text.lastIndexOf("\n", at) + 1;
    const end = text.includes("\n", at) ? text.indexOf("\n", at) : text.length;
    const excerpt = text.slice(Math.max(start, at - CONTEXT), Math.min(end, at + 2 * CONTEXT));
    lines.push({ number: text.slice(0, start).split("\n").length, text: excerpt.trim().toWellFormed() });
    at = text.indexOf(sought, end);
  }
  return lines;
}

/**
 * An editor's answers to the privacy guard. A write asks `accepts` about each finding, and the next page lists what
 * was asked. A tick stands for one value in one field or file, so it covers nothing that is typed later.
 */
export class FindingChoices {
  private readonly met = new Map<string, Met>();
  private readonly files = new Map<string, string>();
  private readonly published = new Set<string>();

  constructor(private readonly fields: Record<string, string | undefined>) {}

  /** Gives the text in which the findings of an uploaded file are shown. */
  addFile(name: string, text: string): void {
    this.files.set(name, text);
  }

  /** What the edited record shows already was accepted when it was published. */
  addPublished(findings: QuotedFinding[]): void {
    for (const { found } of findings) this.published.add(found);
  }

  readonly accepts = (finding: QuotedFinding, file?: string): boolean => {
    const field = ["summary", "reason", "note"].find((name) => finding.pointer === `/${name}`) ?? "text";
    const place = file ?? field;
    if (place === "text" && this.published.has(finding.found)) return true;
    const name = `accept-${digest([place, finding.found]).slice(0, 20)}`;
    if (!this.met.has(name)) this.met.set(name, { finding, place, isFile: file !== undefined });
    return this.fields[name] === "yes";
  };

  /** The names of the boxes for all that was asked. */
  names(): string[] {
    return [...this.met.keys()];
  }

  /** Every ticked finding, so that the next form keeps its tick, and the first of the others. */
  shown(): ShownFinding[] {
    const isTicked = ([name]: [string, Met]): boolean => this.fields[name] === "yes";
    const others = [...this.met].filter((one) => !isTicked(one));
    const isSecret = ([, { finding }]: [string, Met]): number => Number(finding.kind === "secret");
    const first = others.sort((a, b) => isSecret(b) - isSecret(a)).slice(0, MOST_UNDECIDED);
    return [...[...this.met].filter(isTicked), ...first].map(([name, { finding, place, isFile }]) => ({
      name,
      kind: finding.kind,
      rule: finding.rule,
      place: isFile ? place : place === "text" ? undefined : label(place),
      lines: linesHolding((isFile ? this.files.get(place) : this.fields[place]) ?? "", finding.found),
      found: finding.found,
      accepted: this.fields[name] === "yes",
    }));
  }
}
