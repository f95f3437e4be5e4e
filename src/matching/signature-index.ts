export interface IndexedSignature {
  id: number;
  problemId: string;
  title: string;
  product: string | null;
  text: string;
}

export interface SignatureIndex {
  /** For each key that has rows, at most `cap` signature ids. Which ones a fuller key gives is arbitrary. */
  postings(keys: number[], cap: number): Promise<Map<number, number[]>>;
  signatures(ids: number[]): Promise<IndexedSignature[]>;
}
