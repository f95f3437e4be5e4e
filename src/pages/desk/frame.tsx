import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { type Actor, hasRole, type Role } from "../../model/access/access.ts";
import { assetUrl } from "../assets.ts";
import { Layout, titled } from "../layout.tsx";
import type { Site } from "../site.ts";

/** What every page of the desk knows of its request. */
export interface Desk {
  site: Site;
  actor: Actor | null;
  formToken: string;
  /** Random for each page, so that a form that is sent twice can be recognised. */
  once: string;
}

export const DONE = {
  published: "Published.",
  approved: "Approved. It is public now.",
  rejected: "Rejected. It stays out of sight.",
  reviewed: "Marked as still true today.",
  reviewed_but_solution: "The problem is marked as still true. The report is on this solution, and is still open.",
  reviewed_but_newer: "Marked as still true. Something that you had not seen stays on the list.",
  answered: "Answered. It is on the record's page.",
  wording_removed: "The wording is removed. Lookup no longer finds the problem by it.",
  decided: "Done for all that you ticked.",
  withdrawn: "Withdrawn. It has left lookup, search and lists.",
  reopened: "Reopened.",
  merged: "Merged. The duplicate's address now leads to this problem.",
  verified: "Verified. Their reports count, and what they wrote is public.",
  blocked: "Blocked. Their sessions have ended, and their tokens are refused.",
  unblocked: "Unblocked.",
  sessions_ended: "They are signed out of every browser.",
  revoked: "Revoked. It no longer works.",
  role_changed: "The new role holds from now on.",
  reported: "Thank you. Your report is counted.",
  reported_unverified:
    "Thank you. Your report is counted apart until you are verified, and its text waits for an editor.",
  posted: "Thank you. It is under Discussion, below.",
  shared: "Thank you. Your fix is live, marked as unreviewed until an editor passes it.",
  waiting: "Thank you. It waits for an editor, and is not public yet.",
  sign_in_first: "Sign in to send it. Your text is kept for an hour.",
  signed_out: "You are signed out.",
};
export type DoneMessage = keyof typeof DONE;

type Tab = readonly [href: string, text: string, leastRole?: Role];

/** A tab that names no role is for editors. */
const TABS = {
  queue: ["/desk", "Queue"],
  attention: ["/desk/attention", "Attention"],
  proposals: ["/desk/proposals", "Proposals", "contributor"],
  records: ["/desk/records", "Records"],
  add: ["/desk/add", "Add"],
  wanted: ["/desk/wanted", "Most wanted"],
  insights: ["/desk/insights", "Insights"],
  people: ["/desk/people", "People", "admin"],
  account: ["/desk/account", "Account", "reader"],
} as const satisfies Record<string, Tab>;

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

function Tabs({ actor, current }: { actor: Actor; current: FrameProps["tab"] }): JSX.Element | null {
  const open = Object.entries<Tab>(TABS).filter(([, [, , role = "editor"]]) => hasRole(actor, role));
  if (open.length < 2) return null;
  return (
    <nav class="tabs desk-bar" aria-label="Desk">
      {open.map(([name, [href, text]]) => (
        <a href={href} aria-current={name === current ? "true" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function Frame({ desk, title, tab, width, children }: FrameProps): JSX.Element {
  const head = <link rel="stylesheet" href={assetUrl("deskStylesheet")} />;
  const bar = desk.actor && <Tabs actor={desk.actor} current={tab} />;
  return (
    <Layout site={desk.site} title={titled(`${title} · Desk`)} head={head} bar={bar} width={width}>
      {children}
    </Layout>
  );
}
