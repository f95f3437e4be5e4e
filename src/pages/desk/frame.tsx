import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { type Actor, hasRole } from "../../model/access/access.ts";
import { assetUrl } from "../assets.ts";
import { Layout, titled } from "../layout.tsx";
import { NoticeBox } from "../parts/notice.tsx";
import type { Site } from "../site.ts";

/** What every page of the desk knows of its request. */
export interface Desk {
  site: Site;
  actor: Actor | null;
  formToken: string;
  /** Random for each page, so that a form that is sent twice can be recognised. */
  once: string;
  /** From the address, so it may be anything. */
  done: string | undefined;
}

const DONE = {
  published: "Published.",
  approved: "Approved. It is public now.",
  rejected: "Rejected. It stays out of sight.",
  reviewed: "Marked as still true today.",
  withdrawn: "Withdrawn. It has left lookup, search and lists.",
  reopened: "Reopened.",
  merged: "Merged. The duplicate's address now leads to this problem.",
  signed_out: "You are signed out.",
};
export type DoneMessage = keyof typeof DONE;

const TABS = {
  queue: ["/desk", "Queue"],
  attention: ["/desk/attention", "Attention"],
  records: ["/desk/records", "Records"],
  add: ["/desk/add", "Add"],
} as const;

export function deskPath(id: string, verb?: string): string {
  return `/desk/records/${id}${verb ? `/${verb}` : ""}`;
}

type FormProps = JSX.IntrinsicElements["form"] & { desk: Desk; fields?: Record<string, string | undefined> };

/** A form that writes. `fields` are sent along unseen. */
export function DeskForm({ desk, fields, children, ...form }: FormProps): JSX.Element {
  const hidden = Object.entries({ ...fields, form_token: desk.formToken, once: desk.once });
  return (
    <form method="post" {...form}>
      {hidden.map(([name, value]) => value !== undefined && <input type="hidden" name={name} value={value} />)}
      {children}
    </form>
  );
}

interface FrameProps {
  desk: Desk;
  title: string;
  tab?: keyof typeof TABS;
  width?: "column" | "wide";
  children?: Child;
}

function Bar({ desk, tab, actor }: FrameProps & { actor: Actor }): JSX.Element {
  return (
    <div class="desk-bar">
      {hasRole(actor, "editor") && (
        <nav class="tabs" aria-label="Desk">
          {Object.entries(TABS).map(([name, [href, text]]) => (
            <a href={href} aria-current={name === tab ? "true" : undefined}>
              {text}
            </a>
          ))}
        </nav>
      )}
      <DeskForm desk={desk} action="/desk/sign-out">
        <span>{actor.operator_name}</span> <button type="submit">Sign out</button>
      </DeskForm>
    </div>
  );
}

export function Frame(props: FrameProps): JSX.Element {
  const { desk, title, width, children } = props;
  const done = Object.entries(DONE).find(([name]) => name === desk.done)?.[1];
  const head = <link rel="stylesheet" href={assetUrl("deskStylesheet")} />;
  return (
    <Layout site={desk.site} title={titled(`${title} · Desk`)} head={head} width={width}>
      {desk.actor && <Bar {...props} actor={desk.actor} />}
      {done && <NoticeBox tone="good" title={done} />}
      {children}
    </Layout>
  );
}
