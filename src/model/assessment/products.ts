import { productSlug } from "../fields.ts";

/** The same for every name of one product: `node` and `Node.js`, or `Claude Code` and `claude-code CLI`. */
export function productKey(name: string): string {
  return productSlug(name)
    .replaceAll("-", "")
    .replace(/(?<=.{3})(js|cli)$/, "");
}

export const sameProduct = (a: string, b: string): boolean => productKey(a) === productKey(b);
