export interface Product {
  name: string;
  /** A regular expression's source for the ways in which reports write the name. */
  written: string;
  /** Other things run on it, so reports on those name it too. */
  isPlatform?: boolean;
  repositories?: string[];
  /** Labels that only its own report template has. */
  ownLabels?: string[];
}

const tool = (name: string, written: string, ...repositories: string[]): Product => ({ name, written, repositories });
const platform = (name: string, written: string, ...repositories: string[]): Product => ({
  ...tool(name, written, ...repositories),
  isPlatform: true,
});

/** Products whose name differs from their repository's or their command's. Any other is named as its report names it. */
export const KNOWN_PRODUCTS: Product[] = [
  {
    ...tool("Claude Code", "claude[ -](?:code(?: cli)?|cli)", "anthropics/claude-code"),
    ownLabels: ["Feedback ID", "Claude Model"],
  },
  tool("Docker Compose", "(?:docker[ -])compose|compose(?= version)", "docker/compose"),
  tool("Docker Desktop", "docker desktop", "docker/for-mac", "docker/for-win"),
  tool("GitHub CLI", "github cli|gh(?= version)", "cli/cli"),
  tool("AWS CLI", "aws[ -]?cli", "aws/aws-cli"),
  tool("Next.js", String.raw`next\.?js|next(?=: \d|@\d)`, "vercel/next.js"),
  tool("Vite", "vite", "vitejs/vite"),
  tool("Vue", "vue", "vuejs/core"),
  tool("React", "react(?! native)", "facebook/react"),
  tool("TypeScript", "typescript|tsc", "microsoft/typescript"),
  tool("ESLint", "eslint", "eslint/eslint"),
  tool("PyTorch", "(?:py)?torch", "pytorch/pytorch"),
  tool("Terraform", "terraform", "hashicorp/terraform"),
  tool("PostgreSQL", "postgres(?:ql)?|psql", "postgres/postgres"),
  platform("VS Code", "vs ?code|visual studio code", "microsoft/vscode"),
  platform("Kubernetes", "kubernetes|kubectl|k8s", "kubernetes/kubernetes"),
  platform("Docker", "docker(?![ -](?:compose|desktop))(?: engine)?", "moby/moby", "docker/cli"),
  {
    ...platform("Node.js", String.raw`node(?:\.?js)?`, "nodejs/node"),
    ownLabels: ["What steps will reproduce the bug?"],
  },
  platform("Python", "c?python3?", "python/cpython"),
  platform("Rust", "rustc?", "rust-lang/rust"),
  platform("Go", String.raw`golang|go(?= ?1\.\d| version| env| build| vet| test)`, "golang/go"),
  platform("Git", "git", "git/git", "git-for-windows/git"),
  platform("npm", "npm", "npm/cli"),
  platform("pnpm", "pnpm", "pnpm/pnpm"),
  platform("pip", "pip3?", "pypa/pip"),
  platform("Cargo", "cargo", "rust-lang/cargo"),
  platform("Bun", "bun", "oven-sh/bun"),
  platform("Deno", "deno", "denoland/deno"),
  platform("Java", "java|(?:open)?jdk", "openjdk/jdk"),
];

export function productNamed(name: string): Product {
  const known = KNOWN_PRODUCTS.find(({ written }) =>
    new RegExp(`^(?:${written})(?: version)?$`, "i").test(`${name} version`),
  );
  return known ?? { name, written: name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[ -]/g, "[ -]?") };
}

/** A regular expression's source for the name as a word of its own, which a version may follow with no space. */
export function mentionOf({ written }: Product): string {
  return String.raw`(?<![\w/@.-])(?:${written})(?![a-z_]|[-./][a-z])`;
}
