// Plain data, safe to store and to pass between threads.
import type { Span } from '../documents/types.ts';

/** What the user says of a file, overruling what was read from it. A field left out overrules nothing. */
export interface Correction {
  /** Another file of the same policy, or null for none. Either way, the file is no longer grouped by its likeness. */
  versionOf?: string | null;
  /** Files that are earlier versions of it, for when dates do not say so. */
  supersedes?: string[];
  /** YYYY-MM-DD, or null for none. */
  effectiveDate?: string | null;
  /** The last day on which it applies, or null for none. */
  expiryDate?: string | null;
  /** Null clears a mark. */
  status?: 'draft' | 'expired' | null;
}

/** By the file's path in the library. */
export type Corrections = Readonly<Record<string, Correction>>;

/** Where a file stands on a day. `unordered` answers, beside another version that is neither earlier nor later. */
export type Standing = 'in-force' | 'unordered' | 'superseded' | 'future' | 'draft' | 'expired';

export interface VersionSummary {
  file: string;
  version: string | null;
  effectiveDate: string | null;
  /** The readings of an ambiguous date, for the user to choose from. */
  possibleEffectiveDates: string[];
  expiryDate: string | null;
  standing: Standing;
}

/** A policy and its versions, earliest first. Most have only one. */
export interface PolicySummary {
  title: string;
  versions: VersionSummary[];
}

/** A stretch of a clause, to be shown in order with the others. */
export interface MarkedText {
  text: string;
  /** Null when the other version has it too. */
  change: 'words' | 'figure' | null;
}

export interface ChangedClause extends Span {
  section: string;
  /** The clause without markup: the `pieces`, joined. */
  text: string;
  pieces: MarkedText[];
}

/** A clause that was added (no `before`), removed (no `after`) or altered. */
export interface Change {
  /** The heading path, joined by ` > `, in the later version if the clause is in it. */
  section: string;
  before: ChangedClause | null;
  after: ChangedClause | null;
  /** Whether a clause that both versions have states other figures. */
  figuresChanged: boolean;
}
