import type { Config } from "../../config.ts";

export interface TransportInit extends RequestInit {
  /** The request takes effect only once this has resolved, and not at all if it rejects. */
  after?: Promise<void>;
}

/** A `fetch` for paths, wherever the API runs: in this process, in the holder of the embedded store, or on a server. */
export type Transport = (path: string, init?: TransportInit) => Promise<Response>;

export interface Connection {
  send: Transport;
  /** It honours `after` itself, and checks a request while the database works on the one before. */
  overlaps?: boolean;
  close(): Promise<void>;
}

/** The start of links while no server runs. The best guess is where `serve` listens unless it is told otherwise. */
export const commandOrigin = ({ publicUrl }: Config): string => publicUrl ?? "http://127.0.0.1:8787";
