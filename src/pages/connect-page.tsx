import type { JSX } from "hono/jsx/jsx-runtime";
import { type ClientSetup, clientSetups, skillInstall } from "../render/connect-setup.ts";
import { TOKEN_ADVICE, TOOLS } from "../render/connect-tools.ts";
import { Layout, titled } from "./layout.tsx";
import { Contents, type PageSection, PageSections } from "./parts/contents.tsx";
import { Badge, NoticeBox } from "./parts/notice.tsx";
import { CodeBlock, Sentence } from "./parts/text.tsx";
import type { Site } from "./site.ts";

const DESCRIPTION = "Let a coding agent look up its own errors, and report what worked, over MCP or plain HTTP.";

function Client({ where, snippets }: ClientSetup): JSX.Element {
  return (
    <>
      <p>
        <Sentence text={where} />
      </p>
      {snippets.map(({ label, code }, index) => (
        <details class="snippet-choice" open={index === 0}>
          <summary>{label}</summary>
          <CodeBlock text={code} />
        </details>
      ))}
    </>
  );
}

function Skill({ origin }: Site): JSX.Element {
  return (
    <>
      <p>
        <a href="/skill.md">skill.md</a> tells an agent when to look up, how to read a verdict and how to report. Save
        it as a skill, or add it to the agent’s instructions. For Claude Code:
      </p>
      <CodeBlock text={skillInstall(origin)} />
    </>
  );
}

function Tools(): JSX.Element {
  return (
    <dl class="pairs">
      {TOOLS.map(({ name, token, use }) => (
        <div>
          <dt>
            <code>{name}</code>
          </dt>
          <dd>
            {use} {token && <Badge>Token</Badge>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function connectPage(site: Site): string {
  const parts: PageSection[] = [
    ...clientSetups(site.origin).map((setup) => ({ id: setup.id, heading: setup.name, body: <Client {...setup} /> })),
    { id: "skill", heading: "Teach it when to ask", body: <Skill {...site} /> },
    { id: "tools", heading: "Tools", body: <Tools /> },
  ];
  return String(
    <Layout
      site={site}
      title={titled("Connect an agent")}
      description={DESCRIPTION}
      path="/connect"
      indexable
      width="wide"
    >
      <div class="with-contents">
        <article>
          <h1>Connect an agent</h1>
          <p class="lede">{DESCRIPTION}</p>
          <NoticeBox tone={site.private ? "warn" : "info"} title={site.private ? "This server is private." : undefined}>
            <Sentence text={TOKEN_ADVICE} />
          </NoticeBox>
          <PageSections parts={parts} />
        </article>
        <Contents parts={parts} />
      </div>
    </Layout>,
  );
}
