import type { JSX } from "hono/jsx/jsx-runtime";
import type { ListQuery, ProblemList, ProductCount } from "../model/records/listing.ts";
import { Layout, titled } from "./layout.tsx";
import { Crumbs } from "./parts/crumbs.tsx";
import { EmptyStore } from "./parts/empty-store.tsx";
import { Button, TextField } from "./parts/forms.tsx";
import { Pager } from "./parts/pager.tsx";
import { ProblemRows, ProductLinks } from "./parts/problem-list.tsx";
import { withQuery } from "./parts/query.ts";
import { STATUS_FILTERS } from "./parts/status-filters.ts";
import type { Site } from "./site.ts";
import { counted } from "./words.ts";

function SearchWithin({ product }: { product: ProductCount }): JSX.Element {
  return (
    <form class="fields" action="/search">
      <TextField label={`Search in ${product.name}`} type="search" name="q" maxlength={500} required />
      <input type="hidden" name="product" value={product.slug} />
      <Button look="quiet">Search</Button>
    </form>
  );
}

export function listPage(site: Site, product: ProductCount | null, query: ListQuery, list: ProblemList): string {
  const path = product ? `/products/${encodeURIComponent(product.slug)}` : "/problems";
  const filters = { product: product ? undefined : query.product, status: query.status, limit: query.limit };
  const href = (page: number): string => withQuery(path, { ...filters, page });
  const heading = product ? `Problems in ${product.name}` : "All problems";
  const filtered = Boolean(filters.product || filters.status);
  const { total } = list.pagination;
  return String(
    <Layout
      site={site}
      title={titled(heading)}
      description={`${counted(total, "known problem")}${product ? ` in ${product.name}` : ""}, with what worked and what did not.`}
      path={href(query.page)}
      indexable={!filtered && list.results.length > 0}
      hideSearch={product !== null}
    >
      {product && <Crumbs trail={[["/products", "Products"]]} />}
      <h1>{heading}</h1>
      {product && <SearchWithin product={product} />}
      <nav class="tabs" aria-label="Filter by status">
        {STATUS_FILTERS.map(([status, text]) => (
          <a
            href={withQuery(path, { ...filters, status })}
            aria-current={status === (query.status ?? "") ? "true" : undefined}
          >
            {text}
          </a>
        ))}
        <span>{counted(total, "problem")}</span>
      </nav>
      <ProblemRows problems={list.results} />
      {total === 0 && (filtered || product ? <p class="empty">No problem fits this filter.</p> : <EmptyStore />)}
      <Pager pagination={list.pagination} of="problems" href={href} />
    </Layout>,
  );
}

export function productsPage(site: Site, products: ProductCount[]): string {
  const description = "The tools that problems here are about, with the number of problems in each.";
  return String(
    <Layout site={site} title={titled("Products")} description={description} path="/products" indexable width="wide">
      <h1>Products</h1>
      <p class="lede">{description}</p>
      {products.length > 0 ? (
        <ProductLinks products={products.toSorted((a, b) => a.slug.localeCompare(b.slug, "en"))} />
      ) : (
        <p class="empty">
          No problem names a product yet. <a href="/problems">See all problems</a>
        </p>
      )}
    </Layout>,
  );
}
