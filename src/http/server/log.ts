import { destination, type Logger, pino } from "pino";

const FLUSH_CHARACTERS = 16 * 1024;
const FLUSH_MS = 200;
const MOST_WAITING_BYTES = 8 * 1024 * 1024;

/** Writes JSON lines to stderr. Past a limit it drops them: a stalled reader must not stall or fill the server. */
export function createLog(level: string): Logger {
  const sizes = { maxWrite: 4 * FLUSH_CHARACTERS, maxLength: MOST_WAITING_BYTES };
  const stderr = destination({ dest: 2, sync: false, ...sizes });
  // The destination has a buffer of its own, but measures all of it again at every line.
  let lines = "";
  const flush = (): void => {
    if (lines) stderr.write(lines);
    lines = "";
  };
  setInterval(flush, FLUSH_MS).unref();
  // No write in the background would finish by then.
  process.on("exit", () => destination({ dest: 2, sync: true }).write(lines));
  const write = (line: string): void => {
    lines += line;
    if (lines.length >= FLUSH_CHARACTERS) flush();
  };
  return pino({ level, base: undefined, formatters: { level: (label) => ({ level: label }) } }, { write });
}
