import { z } from "zod";
import { Role } from "./access.ts";

export const OperationKey = z.string().regex(/^[\x21-\x7e]{1,200}$/, "must be 1 to 200 visible ASCII characters");

/** The standard for the Idempotency-Key header puts a key in quotes, which are no part of it. */
export function unquotedKey(key: string): string {
  return /^"(.+)"$/.exec(key)?.[1]?.replace(/\\(["\\])/g, "$1") ?? key;
}

export const Effect = z
  .object({ event: z.string(), id: z.string(), revision: z.int().optional() })
  .meta({ id: "Effect" });
export type Effect = z.infer<typeof Effect>;

export const Receipt = z
  .object({
    key: z.string(),
    action: z.string(),
    operator_id: z.string(),
    credential: z.string().describe("The id of the token, or `local` for direct access to the store."),
    role: Role,
    input_digest: z.string(),
    decision: z.enum(["allowed", "refused"]),
    status: z.int(),
    code: z.string().nullable().describe("The error code of a refusal."),
    effect: z.array(Effect).describe("What was written. Empty for a refusal."),
    at: z.string(),
  })
  .meta({ id: "Receipt" });
export type Receipt = z.infer<typeof Receipt>;
