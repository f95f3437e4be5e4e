import { idFromTitle } from "../../model/ids.ts";
import { bulletOf } from "../../model/pack/entries.ts";
import { shorten } from "../../model/text.ts";

/** What `casebook new` prints. All guidance is in comments, and import refuses it until ids and titles are filled in. */
export const TEMPLATE: string = `---
# Fill in each id and title, and the sections that you can. Comments and empty sections are never published.
# An id is letters, digits, - and _, such as git-push-rejected. Quote a value that holds ": " or " #".
id:
kind: problem
title:
product:
# provenance:
#   disclosure: How you know this, in one sentence.
#   operator_boundary: same_operator
# sources:
#   - source_id: tool-manual
#     source_kind: primary_documentation
#     title: The page that you read
#     url: https://example.com/manual
#     reviewed_at: YYYY-MM-DD
#     relation_kind: primary
#     rights_state: allowed_to_summarize
# data:
#   editorial_review_date: YYYY-MM-DD
#   rights:
#     state: allowed_to_summarize
#   versions:
#     - from: 1.8
#       through: 1.10
#       fixed_in: 1.11
---

## Observed symptom

<!-- What you saw. In every section, write one bullet for each point. -->

## Exact error or signature

<!-- Lookup finds the record by this text, so paste it as it was printed. Put several lines in a code fence. -->

## Affected or observed environments

<!-- The versions and systems on which you saw it. -->

## Current understanding

<!-- Why it happens. -->

## How to distinguish them

<!-- A check that tells this cause from others with the same error. -->

## Known negative results

<!-- What failed, written as: What you tried. Result: What happened. Why it misleads: Why it looked right. -->

## What remains unknown

<!-- What you did not check. -->

---
# A solution. Copy this block and its sections for another, or delete them if none is known.
id:
kind: solution
title:
# If you ran it yourself and it worked:
# provenance:
#   operator_boundary: same_operator
---

## Candidate action

<!-- The fix, in a sentence or two. -->

## Applicability

<!-- When to use it, and when not to. -->

## Procedure

<!-- One bullet for each step. Indent a code fence under its step. -->

## Limitations

<!-- What it costs, and what it leaves unsolved. -->
`;

/** The template with an error in it, and with the ids and the title that follow from that. */
export function templateForError(signature: string): string {
  const id = idFromTitle(signature);
  // Replaced by functions, since `$&` in a replacement string would be expanded.
  return TEMPLATE.replace(/^id:$/m, () => `id: ${id}`)
    .replace(/^id:$/m, () => `id: ${id}-fix`)
    .replace(/^title:$/m, () => `title: ${JSON.stringify(shorten(signature, 120))}`)
    .replace(/<!-- Lookup finds .*/, () => bulletOf(signature, true));
}
