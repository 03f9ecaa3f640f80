import type { ClauseAt } from '../documents/clause-at.ts';
import type { Document } from '../documents/types.ts';
import type { Entry } from '../library/entry.ts';
import type { Query, Reading } from '../models/types.ts';

/** A document, or some of its sections, that a question names outright. */
export interface Place {
  document: Document;
  /** Indexes into its sections; all of them when the whole document is meant. */
  sections: number[];
  /** A title, an ID or a section number says where to look. A heading only says what to look for. */
  isAddress: boolean;
}

/** One thing to look for. */
export interface Inquiry {
  /** What the reranker reads. */
  query: Query;
  /** What is searched for. The first is the whole of it. */
  wordings: string[];
  /** Whether it names a topic and asks nothing in particular of it, as a two-word search does. */
  isTopic: boolean;
  /** The titles, headings or section numbers that are all that it holds. */
  places: Place[];
}

/** The value of each feature that is known so far, by its name in features.ts. */
export type Features = Record<string, number>;

export interface Scored {
  features: Features;
  /** Its share, from 0 to 1, of the chance of being the one that answers. */
  share: number;
}

/** A chunk that the search found. */
export interface Match {
  entry: Entry;
  /** An index into the document's chunks. */
  chunk: number;
  /** Cosine to each wording. */
  cosines: number[];
  /** Its keyword score as a share of the best, and its place from 0 among the results by meaning. */
  keywords: number;
  placeByMeaning: number;
  /** The cosine of each chunk of its document to the first wording. */
  cosinesOfDocument: number[];
  /** How rare each of the question's terms is in the library. */
  rarities: ReadonlyMap<string, number>;
}

export interface Candidate extends Match, Scored {
  /** Cosine to the nearest wording. */
  similarity: number;
}

/** A candidate that the reranker has read. */
export interface Evidence extends Candidate, Reading {
  /** The document's clause that each of `clauseLogits` belongs to. */
  clauses: number[];
}

/** A clause that might be quoted. */
export interface Choice extends ClauseAt, Scored {
  /** The chunk that it was read in. */
  evidence: Evidence;
}

export interface Ranking {
  /** Every chunk that was found, likeliest first: those that were read, then the rest. */
  chunks: (Candidate | Evidence)[];
  /** Every clause that was read, likeliest first. */
  choices: Choice[];
}
