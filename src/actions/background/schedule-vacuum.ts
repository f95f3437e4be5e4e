import type { Store } from "../../store/engine/sql.ts";
import { vacuumWhenDue } from "../../store/engine/vacuum.ts";

const TIMER_MS = 10 * 60_000;

export interface VacuumSchedule {
  afterWrite(): void;
  stop(): Promise<void>;
}

/** Runs the embedded store's upkeep in the background. A Postgres server looks after itself. */
export async function scheduleVacuum(store: Store, onFault: (error: unknown) => void): Promise<VacuumSchedule> {
  const upkeep = store.kind === "embedded" ? await vacuumWhenDue(store.db) : undefined;
  let running: Promise<void> | undefined;
  const run = (when: "after_write" | "timer"): void => {
    running ??= upkeep?.(when)
      .catch(onFault)
      .finally(() => {
        running = undefined;
      });
  };
  const timer = setInterval(() => run("timer"), TIMER_MS).unref();
  return {
    afterWrite: () => run("after_write"),
    async stop() {
      clearInterval(timer);
      await running;
    },
  };
}
