import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/content/*.proof.ts"],
    globalSetup: "test/support/content/server.ts",
    // Lists each proof, and the reason for a skip.
    reporters: "verbose",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
