import type { JSX } from "hono/jsx/jsx-runtime";
import { TextArea, TextField } from "../parts/forms.tsx";
import { type FormName, RESULT_WORDS } from "./links.tsx";

export type Typed = Record<string, string | undefined>;

type Props = { typed: Typed };

function Choice({
  legend,
  name,
  options,
  typed,
}: Props & { legend: string; name: string; options: object }): JSX.Element {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      {Object.entries(options).map(([value, words]) => (
        <label class="check">
          <input type="radio" name={name} value={value} checked={typed[name] === value} required />
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Environment({ typed }: Props): JSX.Element {
  return (
    <div class="fields environment">
      <TextField label="Product" hint="optional" name="product" value={typed.product} maxlength={200} />
      <TextField label="Version" hint="optional" name="version" value={typed.version} maxlength={100} />
      <TextField label="System" hint="such as linux" name="os" value={typed.os} maxlength={100} />
    </div>
  );
}

/** No `maxlength`, since a browser would cut a paste short without a word. */
function Note({
  label,
  hint = "Markdown",
  required = true,
  typed,
}: Props & { label: string; hint?: string; required?: boolean }): JSX.Element {
  return <TextArea label={label} hint={hint} name="note" value={typed.note} rows={5} required={required} spellcheck />;
}

function Source({ typed }: Props): JSX.Element {
  return <TextField label="A link that backs it up" hint="optional" type="url" name="url" value={typed.url} />;
}

function Fix({ typed }: Props): JSX.Element {
  return (
    <>
      <TextArea label="What fixed it" hint="Markdown" name="fix" value={typed.fix} rows={6} required />
      <TextField label="The cause" hint="optional" name="cause" value={typed.cause} />
      <TextArea label="What did not help" hint="optional, one a line" name="tried" value={typed.tried} rows={2} />
      <Environment typed={typed} />
      <Source typed={typed} />
    </>
  );
}

const CORRECTIONS = {
  incorrect: "It is wrong",
  outdated: "It is outdated",
  not_applicable: "It did not apply to my case",
};

interface FormText {
  heading: string;
  button: string;
  fields(props: Props): JSX.Element;
}

export const FORM_TEXTS: Record<FormName, FormText> = {
  outcome: {
    heading: "Say how it went",
    button: "Send the report",
    fields: ({ typed }) => (
      <>
        <Choice legend="The result" name="result" options={RESULT_WORDS} typed={typed} />
        <Environment typed={typed} />
        <Note label="What happened" hint="optional" required={false} typed={typed} />
      </>
    ),
  },
  correction: {
    heading: "Say what is wrong",
    button: "Send the correction",
    fields: ({ typed }) => (
      <>
        <Choice legend="The trouble" name="kind" options={CORRECTIONS} typed={typed} />
        <Note label="What is true instead" typed={typed} />
        <Source typed={typed} />
      </>
    ),
  },
  question: {
    heading: "Ask a question",
    button: "Ask",
    fields: ({ typed }) => <Note label="Your question" typed={typed} />,
  },
  answer: {
    heading: "Answer a question",
    button: "Answer",
    fields: ({ typed }) => (
      <>
        <Note label="Your answer" typed={typed} />
        <Source typed={typed} />
      </>
    ),
  },
  fix: { heading: "Add a fix", button: "Share the fix", fields: Fix },
  problem: {
    heading: "Add the fix",
    button: "Share the fix",
    fields: ({ typed }) => (
      <>
        <TextArea
          label="What the tool printed"
          hint="only its error lines are published"
          name="output"
          value={typed.output}
          rows={6}
        />
        <TextField label="What went wrong" hint="needed if no error was printed" name="symptom" value={typed.symptom} />
        <Fix typed={typed} />
      </>
    ),
  },
  edit: {
    heading: "Suggest an edit",
    button: "Send the edit",
    fields: ({ typed }) => (
      <>
        <TextField label="Title" name="title" value={typed.title} required />
        <TextArea label="Text" hint="Markdown; keep the headings" name="body" value={typed.body} rows={18} />
        <TextField label="What you changed, and why" name="summary" value={typed.summary} required />
      </>
    ),
  },
};
