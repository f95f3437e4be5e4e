import { type Edit, isOurServer, isTable, refuseOwnServer, SERVER_NAME, type Table } from "./edit.ts";
import { type JsonDialect, JsonFile, type JsonPath } from "./json-file.ts";
import { isOurHook } from "./launch.ts";

type Change = (json: JsonFile) => void;

function jsonEdit(what: Edit["what"], file: string, dialect: JsonDialect, add: Change, remove: Change): Edit {
  const changing = (change: Change) => (text: string) => {
    const json = new JsonFile(text, dialect);
    change(json);
    return json.toString();
  };
  return { what, file, add: changing(add), remove: changing(remove) };
}

/** The server's entry, among those under `key`. */
export function jsonServer(file: string, dialect: JsonDialect, key: string, entry: Table): Edit {
  const path = [key, SERVER_NAME];
  const add: Change = (json) => {
    refuseOwnServer(json.get(path));
    // Key by key, so that any that the user has added stay.
    for (const [name, value] of Object.entries(entry)) json.set([...path, name], value);
  };
  return jsonEdit("server", file, dialect, add, (json) => isOurServer(json.get(path)) && json.remove(path));
}

/** Where an event's list holds our hook: as an entry of its own, or in a group of hooks that share a matcher. */
function ourHooks(json: JsonFile, list: JsonPath): JsonPath[] {
  const entries = json.get(list);
  return (Array.isArray(entries) ? entries : []).flatMap((entry: unknown, at) => {
    if (!isTable(entry)) return [];
    return isOurHook(entry.command) ? [[...list, at]] : ourHooks(json, [...list, at, "hooks"]);
  });
}

/** A matcher with no hooks left goes too. */
function removeHook(json: JsonFile, path: JsonPath): void {
  const isAloneInGroup = path.length > 3 && json.get([...path.slice(0, -1), 1]) === undefined;
  json.remove(isAloneInGroup ? path.slice(0, -2) : path);
}

export interface Hooks {
  events: string[];
  command: string;
  /** The entry of an event's list, around the command. */
  entry: Table;
  /** For a client whose file must name its format. */
  version?: number;
}

export function jsonHooks(file: string, dialect: JsonDialect, { events, command, entry, version }: Hooks): Edit {
  const add: Change = (json) => {
    if (version && json.get(["version"]) === undefined) json.set(["version"], version);
    for (const event of events) {
      const [first, ...twins] = ourHooks(json, ["hooks", event]);
      for (const twin of twins.reverse()) removeHook(json, twin);
      // Changed in place, since Codex keeps its approvals by position.
      if (first) json.set([...first, "command"], command);
      else json.append(["hooks", event], entry);
    }
  };
  const remove: Change = (json) => {
    const ours = events.flatMap((event) => ourHooks(json, ["hooks", event]));
    for (const path of ours.reverse()) removeHook(json, path);
    if (ours.length > 0 && Object.keys(json.get([]) ?? {}).join() === "version") json.remove(["version"]);
  };
  return jsonEdit("hook", file, dialect, add, remove);
}
