import { digest } from "../../model/json.ts";
import { signaturesOf } from "../../model/records/content.ts";
import type { Draft } from "../bug-report/draft.ts";

/** Gives a record and its solutions another id. */
function withId(draft: Draft, id: string): Draft {
  const { record } = draft;
  const children = record.children?.map((child) => ({ ...child, id: id + child.id.slice(record.id.length) }));
  return { ...draft, record: { ...record, id, children } };
}

/** What tells problems with one title apart, the most lasting first. */
const DISTINCTIONS: ((draft: Draft) => unknown)[] = [
  ({ record }) => signaturesOf(record.data ?? {})[0],
  ({ headings }) => headings,
  ({ file }) => file.split(/[/\\]/).slice(-2),
  ({ record }) => record,
];

/** Drafts of which no two have one id. Those that are the same in every way are given once. */
export function withDistinctIds(drafts: Draft[]): Draft[] {
  const groups = new Map<string, Map<string, Draft>>();
  for (const draft of drafts) {
    const group = groups.get(draft.record.id) ?? new Map();
    if (!group.has(digest(draft.record))) groups.set(draft.record.id, group.set(digest(draft.record), draft));
  }
  const renamed = new Map<Draft, Draft>();
  for (const [id, group] of groups) {
    const all = [...group.values()];
    const apart =
      all.length > 1
        ? DISTINCTIONS.find((of) => new Set(all.map((draft) => digest(of(draft)))).size === all.length)
        : undefined;
    for (const draft of all)
      renamed.set(draft, apart ? withId(draft, `${id}-${digest(apart(draft)).slice(0, 8)}`) : draft);
  }
  return drafts.flatMap((draft) => renamed.get(draft) ?? []);
}
