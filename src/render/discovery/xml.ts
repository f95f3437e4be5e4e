import { escapeHtml } from "../html/dialect.ts";

export const XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>';

const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** XML has no way to write most control characters, and one of them makes a reader refuse the whole file. */
export function escapeXml(text: string): string {
  return escapeHtml(text.replace(NOT_XML, "\uFFFD"));
}
