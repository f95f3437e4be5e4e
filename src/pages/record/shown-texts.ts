const keyOf = (text: string): string => text.trim().replace(/\.$/, "");

/** The texts that a page shows already, so that none is shown twice. A problem and its solutions often repeat each other word for word. */
export class ShownTexts {
  private readonly texts: Set<string>;

  constructor(
    texts: string[] = [],
    private readonly parent?: ShownTexts,
  ) {
    this.texts = new Set(texts.map(keyOf));
  }

  add(...texts: string[]): void {
    for (const text of texts) this.texts.add(keyOf(text));
  }

  /** True the first time that it is called with `text`. */
  isFirst(text: string): boolean {
    const key = keyOf(text);
    if (key === "" || this.texts.has(key) || this.parent?.texts.has(key)) return false;
    this.texts.add(key);
    return true;
  }

  /** A child that sees these texts, and whose own additions do not reach this one. */
  branch(): ShownTexts {
    return new ShownTexts([], this);
  }
}
