import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { Button, TextField } from "../../parts/forms.tsx";
import { NoticeBox } from "../../parts/notice.tsx";

export function Checkbox(props: { name: string; checked?: boolean; children: Child }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" name={props.name} value="yes" checked={props.checked} />
      <span>{props.children}</span>
    </label>
  );
}

export function SummaryField({ value, required }: { value?: string; required?: boolean }): JSX.Element {
  const hint = required ? "what you changed and why, for the history" : "optional, for the history";
  return <TextField label="Summary" hint={hint} name="summary" value={value} maxlength={2000} required={required} />;
}

/** The dry run comes first, so that Enter in a field never publishes. `publish` is left out while nothing can be. */
export function DryRunThenPublish({ check, publish }: { check: string; publish?: string | false }): JSX.Element {
  return (
    <div class="actions">
      <Button look={publish ? "quiet" : "primary"} name="intent" value="check" formnovalidate>
        {check}
      </Button>
      {publish && (
        <Button name="intent" value="publish">
          {publish}
        </Button>
      )}
    </div>
  );
}

export function ChangedSinceDryRun(): JSX.Element {
  return (
    <NoticeBox tone="warn" title="Not published yet.">
      Something changed after the dry run, so here is a new one. Publish again if it is right.
    </NoticeBox>
  );
}
