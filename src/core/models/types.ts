export type Tokenize = (text: string) => readonly number[];

export interface Embedder {
  /** A vector of unit length for the whole text, however long. */
  embed(text: string): Promise<Float32Array>;
}

export interface Query {
  text: string;
  /** What came before and may give `text` its subject: an earlier question, or an earlier part. */
  context: string;
}

export interface Passage {
  heading: string;
  clauses: string[];
}

/** What one pass over a passage tells. */
export interface Reading {
  /** High when the passage answers. It ranks passages too. */
  logit: number;
  /** One for each clause: high when that clause answers. */
  clauseLogits: number[];
}

export interface Reranker {
  read(query: Query, passage: Passage): Promise<Reading>;
}

export interface Models {
  embedder: Embedder;
  reranker: Reranker;
  tokenize: Tokenize;
}
