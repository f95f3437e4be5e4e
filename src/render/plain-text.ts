import { stripVTControlCharacters } from "node:util";

/** Text that cannot move a cursor, set a colour or reverse the reading order. Tabs and line feeds stay. */
export function withoutControls(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}
