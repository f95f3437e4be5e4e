import type { JSX } from "hono/jsx/jsx-runtime";
import { recordPath } from "../../model/records/addresses.ts";
import type { Source } from "../../model/records/content.ts";
import type { Relation } from "../../model/records/document.ts";
import type { Html } from "../../render/html/html.ts";
import { Day, Meta, OutsideLink } from "../parts/text.tsx";
import { label } from "../words.ts";
import { leavesOf } from "./leaves.ts";
import { isAbsorbed } from "./notices.tsx";

const RELATIONS: Record<Relation["type"], Record<Relation["direction"], string>> = {
  related: { out: "See also", in: "See also" },
  leads_to: { out: "Can lead to", in: "Can follow from" },
  confused_with: { out: "Easily confused with", in: "Easily confused with" },
  duplicate_of: { out: "Duplicate of", in: "Also reported as" },
  supersedes: { out: "Replaces", in: "Replaced by" },
};

export function Relations({ relations, notes }: { relations: Relation[]; notes: Map<string, Html> }): JSX.Element {
  return (
    <ul class="references">
      {relations.map((relation) => (
        <li>
          <p class="meta" lang="en">
            {RELATIONS[relation.type][relation.direction]}
          </p>
          {/* A merged duplicate's own address leads back here. */}
          <a href={recordPath(relation) + (isAbsorbed(relation) ? "/history" : "")}>{relation.title}</a>
          {relation.check && (
            <div class="entry">
              {relation.type === "confused_with" && <b lang="en">To tell them apart: </b>}
              {notes.get(relation.check)}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function SourceItem({ source }: { source: Source }): JSX.Element {
  const {
    source_id,
    source_kind,
    title,
    url,
    source_date,
    reviewed_at,
    relation_kind,
    rights_state,
    summary,
    ...rest
  } = source;
  const host = url && URL.canParse(url) ? new URL(url).host : "";
  const name = title ?? url ?? source_id ?? "Untitled source";
  return (
    <li>
      {url ? <OutsideLink url={url}>{name}</OutsideLink> : name}
      {summary && <p class="typed">{summary}</p>}
      <Meta
        items={[
          !name.includes(host) && host,
          source_kind && label(source_kind),
          relation_kind && !source_kind?.includes(relation_kind) && label(relation_kind),
          source_date && ["Dated ", <Day at={source_date} />],
          reviewed_at && ["Reviewed ", <Day at={reviewed_at} />],
          rights_state && label(rights_state),
          ...leavesOf(rest).map(([path, value]) => `${label(path.join(" "))}: ${value}`),
        ]}
      />
    </li>
  );
}

export function Sources({ sources }: { sources: Source[] }): JSX.Element {
  return (
    <ul class="references">
      {sources.map((source) => (
        <SourceItem source={source} />
      ))}
    </ul>
  );
}
