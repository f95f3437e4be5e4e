import { recordPath } from "../../model/records/addresses.ts";
import type { ListedProblem } from "../../model/records/listing.ts";
import { escapeXml, XML_DECLARATION } from "./xml.ts";

function entry(origin: string, problem: ListedProblem): string {
  const url = escapeXml(origin + recordPath({ kind: "problem", id: problem.id }));
  return [
    "<entry>",
    `<id>${url}</id>`,
    `<title type="text">${escapeXml(problem.title)}</title>`,
    `<link rel="alternate" type="text/html" href="${url}"/>`,
    `<updated>${new Date(problem.updated_at).toISOString()}</updated>`,
    problem.product ? `<category term="${escapeXml(problem.product)}"/>` : "",
    problem.snippet ? `<summary type="text">${escapeXml(problem.snippet)}</summary>` : "",
    problem.attribution ? `<rights type="text">${escapeXml(problem.attribution)}</rights>` : "",
    "</entry>",
  ].join("");
}

/** An Atom (RFC 4287) feed. `now` dates only an empty one, so that the same records give the same bytes. */
export function atomFeed(origin: string, recent: ListedProblem[], now: Date): string {
  const times = recent.map((problem) => Date.parse(problem.updated_at));
  const updated = times.length > 0 ? new Date(Math.max(...times)) : now;
  const home = escapeXml(origin);
  return [
    XML_DECLARATION,
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    `<id>${home}/feed.atom</id>`,
    "<title>Casebook: recently changed problems</title>",
    "<author><name>Casebook</name></author>",
    `<link rel="self" type="application/atom+xml" href="${home}/feed.atom"/>`,
    `<link rel="alternate" type="text/html" href="${home}/"/>`,
    `<updated>${updated.toISOString()}</updated>`,
    ...recent.map((problem) => entry(origin, problem)),
    "</feed>\n",
  ].join("\n");
}
