import type { Config } from "../config.ts";
import type { Store } from "../store/engine/sql.ts";

/** Everything that an action may use of the world. */
export interface Services {
  store: Store;
  config: Config;
  clock: () => Date;
  /** The start of every absolute link. */
  origin: string;
  /** Called after a commit, with the records that now show something else, or "all". */
  committed(touched: string[] | "all"): void;
}
