import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "postgresql",
  schema: ["./db/schema.ts", "./db/derived.ts", "./db/activity.ts", "./db/sign-in.ts"],
  out: "./db/migrations",
});
