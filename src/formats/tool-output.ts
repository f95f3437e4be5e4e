// A tool's output as it gets saved: PowerShell's `>` writes UTF-16, and CI systems hand out their logs gzipped.
// The hook loads this file, so it imports nothing.

/** How many bytes the functions here need to see. */
export const SNIFFED_BYTES = 8;

export const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));

/** `start` has one character for each byte. */
export const isUtf16 = (start: string): boolean => /^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(start);

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** For output that starts with `bytes`. What is not text in it becomes U+FFFD, since the rest is still worth reading. */
export function outputDecoder(bytes: Uint8Array, charset = ""): InstanceType<typeof TextDecoder> {
  const start = startOf(bytes);
  if (!isUtf16(start)) return new TextDecoder(/^utf-16(?:le|be)?$/i.test(charset) ? charset : "utf-8");
  return new TextDecoder(start.startsWith("\0") || start.startsWith("\xfe") ? "utf-16be" : "utf-16le");
}
