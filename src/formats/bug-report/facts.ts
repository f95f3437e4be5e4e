import { attemptsIn, saysItFailed } from "./attempts.ts";
import { entriesOf, entryOf, groupsOf } from "./entries.ts";
import { errorShape, isOutput } from "./error-lines.ts";
import { environmentOf, fieldsOf } from "./fields.ts";
import type { Line } from "./lines.ts";
import { fieldOf, sentencesOf } from "./markup.ts";
import { linesIn, outlineOf, proseOf, type Section } from "./outline.ts";
import { productOf } from "./product.ts";
import { signaturesIn } from "./signatures.ts";
import type { Thread } from "./thread.ts";
import { type Versions, versionsOf } from "./versions.ts";
import { saysItWorked, type Workaround, workaroundsIn } from "./workarounds.ts";

/** What a thread says, in its own words. */
export interface Facts {
  product?: string;
  versions: Versions;
  environment: string[];
  signatures: string[];
  symptom: string[];
  expected: string[];
  reproduction: string[];
  causes: string[];
  workarounds: Workaround[];
  attempts: string[];
}

const COURTESY =
  /^(?:hi|hello|hey|thanks|thank you|cheers|regards|any (?:help|ideas))\b.{0,60}$|^Reported on v?\d\S*$/i;
const SYSTEM =
  /\b(?:macOS|Windows(?: Server)?|Ubuntu|Debian|Fedora|Alpine|Arch Linux|WSL2?|Linux)(?: \d[\d.]{0,8}\b)?/g;

function isField(text: string): boolean {
  return text.length < 100 && !text.endsWith(":") && /^(?:\S+ ){0,2}\S+$|\?$/.test(fieldOf(text)?.label ?? "");
}

/** The sentences of some lines, without output, fields and greetings, and without the words that announce output. */
function narrative(lines: Line[], signatures: string[]): Line[] {
  const isTold = (line: Line | undefined): boolean =>
    Boolean(
      line &&
        proseOf([line]).some(
          (text) => !isOutput(text) && !COURTESY.test(text) && !isField(text) && !signatures.includes(text),
        ),
    );
  return lines.flatMap((line, index) => {
    if (!isTold(line)) return [];
    if (!line.text.endsWith(":") || isTold(lines[index + 1])) return line;
    const earlier = sentencesOf(line.text).slice(0, -1).join(" ");
    const isLeadIn =
      line.text.length - earlier.length < 45 &&
      /\b(?:following|this|below|here|shows?|prints?|says|gets?|logs?|output|tried)\b[^.]*$/i.test(line.text);
    const text = isLeadIn ? earlier : line.text.replace(/:$/, ".");
    return text ? { ...line, text } : [];
  });
}

function symptomOf(report: Section[], signatures: string[]): string[] {
  const isRemedy = (text: string): boolean => saysItWorked(text) || (/\btried\b/.test(text) && saysItFailed(text));
  const describes = ({ text }: Line): boolean =>
    !/^[!-~]+$/.test(text) && !(sentencesOf(text).length <= 2 && isRemedy(text));
  const from = (role: Section["role"]): string[] =>
    entriesOf(narrative(linesIn(report, role), signatures).filter(describes), 6);
  return [from("symptom"), from("lead"), from("other")].find((entries) => entries.length > 0) ?? [];
}

function signaturesOf(title: string, posts: Section[][]): string[] {
  const titled: Section = {
    heading: "",
    role: "lead",
    lines: [{ type: "text", text: title, joined: false, depth: 0 }],
  };
  const [report = [], ...comments] = posts;
  for (const sections of [report, [titled], ...comments]) {
    const found = signaturesIn(sections);
    // A comment may be about something else, so only an unmistakable error is taken from one.
    const sure = comments.includes(sections) ? found.filter((text) => errorShape(text) === "printed") : found;
    if (sure.length > 0) return sure;
  }
  return [];
}

export function factsOf({ title = "", url, posts }: Thread): Facts {
  const outlines = posts.map(outlineOf);
  const report = outlines[0] ?? [];
  const lines = report.flatMap((section) => section.lines);
  const fields = fieldsOf(report);
  const product = productOf({
    url,
    title,
    text: posts[0] ?? "",
    prose: proseOf(lines)
      .filter((text) => !isField(text))
      .join("\n"),
    headings: report.map(({ heading }) => heading),
    fields,
  });
  const told = outlines
    .flat()
    .filter(({ role }) => role !== "expected" && role !== "wish")
    .flatMap((section) => proseOf(section.lines));
  const signatures = signaturesOf(title, outlines);
  const attempts = [...new Set(outlines.flatMap((post) => attemptsIn(post, saysItWorked)))].slice(0, 20);
  const workarounds = new Map(outlines.flatMap(workaroundsIn).map((one) => [one.title.toLowerCase(), one]));
  const systems = new Set(
    proseOf(linesIn(report, "lead", "symptom"))
      .join("\n")
      .match(SYSTEM),
  );
  const environment = environmentOf(fields);
  return {
    product: product?.name,
    versions: versionsOf(
      product,
      fields,
      [title, ...lines.map(({ text }) => text)],
      [title, ...told].flatMap(sentencesOf),
    ),
    environment:
      environment.length > 0 ? environment : [...systems].slice(0, 3).map((name) => `The report names ${name}.`),
    signatures,
    symptom: symptomOf(report, signatures),
    expected: entriesOf(narrative(linesIn(report, "expected").slice(0, 1), signatures), 1),
    reproduction: groupsOf(linesIn(report, "steps")).slice(0, 10).map(entryOf),
    causes: entriesOf(narrative(linesIn(outlines.flat(), "cause"), signatures), 6),
    workarounds: [...workarounds.values()].slice(0, 10),
    attempts,
  };
}
