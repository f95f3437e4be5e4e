import type { JSX } from "hono/jsx/jsx-runtime";
import type { LookupInput } from "../../model/lookup/lookup.ts";
import type { Site } from "../site.ts";
import { formatNumber } from "../words.ts";
import { Button, TextArea, TextField } from "./forms.tsx";

/** Longer text is not put back in the form: the page would be as heavy as the log. */
const MOST_ECHOED = 100_000;

/** Sent by POST, so that the text reaches no address bar, history or access log. */
export function LookupForm({ site, text, product, version }: Partial<LookupInput> & { site: Site }): JSX.Element {
  const isTooLong = text !== undefined && text.length > MOST_ECHOED;
  return (
    <form class="lookup" method="post" action="/lookup">
      {isTooLong && (
        <p class="meta">
          Your text is not shown here again, because it is longer than {formatNumber(MOST_ECHOED)} characters.
        </p>
      )}
      <TextArea
        label="Error or log"
        hint={site.keepsMisses ? "If nothing matches, editors see its error line, masked" : "Never stored or logged"}
        name="text"
        value={isTooLong ? "" : text}
        rows={7}
        placeholder="Paste one line or the whole log, or say in a few words what goes wrong"
        autocomplete="off"
        required
      />
      <div class="fields">
        <TextField label="Product" hint="optional" name="product" value={product} maxlength={200} />
        <TextField label="Version" hint="optional" name="version" value={version} maxlength={200} />
        <Button>Look it up</Button>
      </div>
    </form>
  );
}
