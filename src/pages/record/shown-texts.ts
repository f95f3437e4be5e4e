const keyOf = (text: string): string => text.trim().replace(/\.$/, "");

/** What a page has said so far. A problem and its solutions often repeat each other word for word. */
export class Said {
  private readonly texts: Set<string>;

  constructor(
    texts: string[] = [],
    private readonly parent?: Said,
  ) {
    this.texts = new Set(texts.map(keyOf));
  }

  add(...texts: string[]): void {
    for (const text of texts) this.texts.add(keyOf(text));
  }

  /** Whether `text` is new. From then on it is not. */
  isFirst(text: string): boolean {
    const key = keyOf(text);
    if (key === "" || this.texts.has(key) || this.parent?.texts.has(key)) return false;
    this.texts.add(key);
    return true;
  }

  /** Knows what this knows, and keeps what it learns to itself. */
  branch(): Said {
    return new Said([], this);
  }
}
