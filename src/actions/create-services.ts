import { LIMITS } from "../model/limits.ts";
import { DAY_MS } from "../model/times.ts";
import { Activity } from "./background/activity.ts";
import { LookupCounter } from "./insights/count-lookups.ts";
import { rateLimiter } from "./rate-limit.ts";
import type { Services, Surroundings } from "./services.ts";

/** The pool closes its connections 20 seconds later, so all is quiet within a minute. */
const REST_AFTER_MS = 30_000;

/** Adds what a process keeps in memory. Call `lookups.stop()` before the store is closed. */
export function createServices(surroundings: Surroundings, onUnsavedCounts: (error: unknown) => void): Services {
  const isLimited = surroundings.config.rateLimit !== null;
  return {
    ...surroundings,
    activity: new Activity(surroundings.store.kind === "postgres" ? REST_AFTER_MS : Number.POSITIVE_INFINITY),
    lookups: new LookupCounter(surroundings, onUnsavedCounts),
    limitSharing: isLimited ? rateLimiter(LIMITS.sharesADay, DAY_MS / 1000, "shares a day") : async () => {},
  };
}
