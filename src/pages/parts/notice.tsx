import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

export function NoticeBox({ tone, title, children }: { tone: Tone; title?: string; children?: Child }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role="note">
      {title && <strong class="notice-title">{title} </strong>}
      {children}
    </div>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children?: Child }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}
