import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "../model/errors.ts";

export class RateLimited extends Refusal {
  constructor(
    detail: string,
    readonly retrySeconds: number,
  ) {
    super("rate_limited", detail);
  }
}

/** The returned function counts `cost` calls for a client, and refuses it past `points` in `seconds`. */
export function rateLimiter(
  points: number,
  seconds: number,
  unit: string,
): (client: string, cost?: number) => Promise<void> {
  const limiter = new RateLimiterMemory({ points, duration: seconds, keyPrefix: "" });
  const refuse = (refused: unknown): never => {
    if (!(refused instanceof RateLimiterRes)) throw refused;
    throw new RateLimited(`The limit is ${points} ${unit}.`, Math.max(1, Math.ceil(refused.msBeforeNext / 1000)));
  };
  return (client, cost = 1) => limiter.consume(client, cost).then(() => undefined, refuse);
}
