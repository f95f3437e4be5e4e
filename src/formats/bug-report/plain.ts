import { stripVTControlCharacters } from "node:util";

/** Longer lines are minified code or data. Cutting them bounds the work of every later pattern. */
const LONGEST_LINE = 4000;

/** Removes what depends on the editor or terminal that the text went through. */
export function plain(text: string): string {
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => {
    const cut = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).split(/\S{0,200}$/, 1)[0]} …` : line;
    return stripVTControlCharacters(cut)
      .replace(/[\u00a0\u202f]/g, " ")
      .replace(/(?!\t)[\p{Cc}\ufeff\u200b\u202a-\u202e\u2066-\u2069]/gu, "")
      .trimEnd();
  });
  return lines.join("\n").toWellFormed().normalize("NFC");
}
