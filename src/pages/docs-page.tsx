import { assetUrl } from "./assets.ts";
import { Layout, titled } from "./layout.tsx";
import type { Site } from "./site.ts";

export function docsPage(site: Site): string {
  const head = [
    <link rel="stylesheet" href="/assets/swagger-ui.css" />,
    <script defer src="/assets/swagger-ui-bundle.js" />,
    <script defer src={assetUrl("docsScript")} />,
  ];
  const description = "Every route of the Casebook API, with its parameters and replies.";
  return String(
    <Layout
      site={site}
      title={titled("API reference")}
      description={description}
      path="/docs"
      head={head}
      indexable
      width="wide"
    >
      <h1>API reference</h1>
      <p class="lede">
        Drawn from <a href="/openapi.json">openapi.json</a>. For a quick start, see{" "}
        <a href="/connect#curl">the curl examples</a>.
      </p>
      <h2>Operations</h2>
      <noscript>
        <p class="empty">The explorer needs JavaScript. The OpenAPI document above holds all that it shows.</p>
      </noscript>
      <div id="explorer" />
    </Layout>,
  );
}
