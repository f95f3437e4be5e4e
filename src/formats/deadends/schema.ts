import { z } from "zod";
import { nonBlank, Signature } from "../../model/fields.ts";

const Text = z.string().nullish();
const Rate = z.number().min(0).max(1).nullish();
const list = <Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodNullable<z.ZodArray<Item>>> =>
  z.array(item).max(200).nullish();

const ForeignId = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w./-]{0,127}$/,
    "must be 1 to 128 letters, digits, -, _, . or /, starting with a letter or digit",
  );

const Attempt = { action: nonBlank(1000), condition: Text, sources: list(z.string()) };

const DeadEnd = z.looseObject({ ...Attempt, why_fails: Text, fail_rate: Rate, common_misconception: Text });
export type DeadEnd = z.infer<typeof DeadEnd>;

const Workaround = z.looseObject({ ...Attempt, how: Text, success_rate: Rate, tradeoff: Text });
export type Workaround = z.infer<typeof Workaround>;

const Transition = z.looseObject({
  error_id: ForeignId,
  condition: Text,
  distinction: Text,
  probability: Rate,
  typical_delay: Text,
});
export type Transition = z.infer<typeof Transition>;

/** One record of deadends.dev, which calls it a canon. Only the id and the signature are required. */
export const Canon = z.looseObject({
  id: ForeignId,
  url: Text,
  error: z.looseObject({ signature: Signature.regex(/\S/, "must not be blank"), domain: nonBlank(200).nullish() }),
  environment: z
    .looseObject({
      runtime: z.looseObject({ name: Text, version_range: Text }).nullish(),
      os: Text,
      python: Text,
    })
    .nullish(),
  verdict: z
    .looseObject({ summary: Text, resolvable: z.union([z.string(), z.boolean()]).nullish(), fix_success_rate: Rate })
    .nullish(),
  dead_ends: list(DeadEnd),
  workarounds: list(Workaround),
  transition_graph: z
    .looseObject({
      leads_to: list(Transition),
      preceded_by: list(Transition),
      frequently_confused_with: list(Transition),
    })
    .nullish(),
  metadata: z.looseObject({ review_status: Text, generated_by: Text }).nullish(),
});
export type Canon = z.infer<typeof Canon>;
