import { slugOf } from "../../model/ids.ts";
import { digest } from "../../model/json.ts";
import type { BugReport } from "./report.ts";

/** Names of files and pages that many teams and projects use. */
const COMMON_NAME =
  /^(?:(?:troubleshooting|faqs?|frequently|asked|questions|known|common|issues?|problems?|errors?|runbook|guide|readme|index|notes|page|report|bug|tickets?|export)-?)*$/;

/** A title of so few words may be any project's. */
const isShortTitle = (title: string): boolean => title.split(" ").length <= 4 && title.length < 40;

export const idOf = (name: string, identity: unknown): string =>
  `${slugOf(name) || "report"}-${digest(identity).slice(0, 6)}`;

/**
 * The same problem gets the same id, so that drafting it again revises the record. So an id is made of the least that
 * tells it from others, and never of its fix, its place in the file or its folder.
 */
export function draftId({ key, page, url }: BugReport, title: string, fileName: string, signature = ""): string {
  if (key) return idOf(key.name, [key.scope, key.name]);
  const file = slugOf(fileName.replace(/^.*[/\\]|\.\w+$/g, ""));
  const place = url ? [url] : [file, slugOf(page?.title ?? "")].filter((name) => !COMMON_NAME.test(name));
  if (!isShortTitle(title)) return idOf(title, page ? [...place, title] : title);
  return idOf(title, [...(place.length > 0 ? place : [signature]), title]);
}
