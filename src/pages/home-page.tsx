import type { JSX } from "hono/jsx/jsx-runtime";
import type { Overview } from "../model/records/listing.ts";
import { Layout } from "./layout.tsx";
import { EmptyStore } from "./parts/empty-store.tsx";
import { LookupForm } from "./parts/lookup-form.tsx";
import { ProblemRows, ProductLinks } from "./parts/problem-list.tsx";
import type { Site } from "./site.ts";
import { counted } from "./words.ts";

const PROMISE = "Learn what fixed it, what was tried and failed, on which versions, and who says so.";

function Browse({ problems, products, recent }: Overview): JSX.Element {
  return (
    <div class="browse">
      <section>
        <h2>Recently changed</h2>
        <ProblemRows problems={recent.slice(0, 8)} />
        <p>
          <a href="/problems">Browse {counted(problems, "problem")}</a>
        </p>
      </section>
      <div>
        {products.length > 0 && (
          <section>
            <h2>Products</h2>
            <ProductLinks products={products.slice(0, 12)} />
            <p>
              <a href="/products">All products</a>
            </p>
          </section>
        )}
        <section>
          <h2>For agents</h2>
          <p>Claude Code, Codex, Cursor and VS Code can look up their own errors over MCP.</p>
          <p>
            <a href="/connect">Connect an agent</a>
          </p>
        </section>
      </div>
    </div>
  );
}

export function homePage(site: Site, overview: Overview): string {
  return String(
    <Layout
      site={site}
      title="Casebook: look up an error"
      description={`Paste an error. ${PROMISE}`}
      path="/"
      indexable
      width="wide"
    >
      <div class="hero">
        <h1>Has someone hit this error before?</h1>
        <p class="lede">{PROMISE}</p>
        <LookupForm site={site} />
      </div>
      {overview.problems > 0 ? <Browse {...overview} /> : <EmptyStore />}
    </Layout>,
  );
}
