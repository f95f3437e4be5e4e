import type { Child } from "hono/jsx";
import { pagingQuery, type RecordList } from "../../model/pagination.ts";
import { recordPath } from "../../model/records/addresses.ts";
import type { RecordDocument } from "../../model/records/document.ts";
import type { RecordView } from "../../model/records/view.ts";
import { Pager } from "../parts/pager.tsx";

/** Each list's name, and the section that a link to another of its pages should land on. */
const LISTS: Record<RecordList, [name: string, anchor: string]> = {
  children: ["solutions", "solutions"],
  groups: ["environments", "outcomes"],
  outcomes: ["reports", "reports"],
  feedback: ["comments", "discussion"],
  relations: ["related records", "related"],
};

/** The address of the revision shown. */
export function ownPath(document: RecordDocument): string {
  return recordPath(document, document.revision === document.current_revision ? undefined : document.revision);
}

/** Its links keep the other lists on their pages. Null when the list fits one page. */
export function pagerOf({ document, paging }: RecordView, list: RecordList): Child {
  const pagination = document.pagination[list];
  if (pagination.total === 0 || (pagination.page === 1 && !pagination.has_more)) return null;
  const [name, anchor] = LISTS[list];
  const href = (page: number): string =>
    `${ownPath(document)}${pagingQuery({ ...paging, [`${list}_page`]: page })}#${anchor}`;
  return <Pager pagination={pagination} of={name} href={href} />;
}
