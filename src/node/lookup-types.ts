// Part of the API and of the MCP tools' results: add fields, and never change or remove one.

/** A chunk that a search found. It is related to the query, and need not answer it. */
export interface SearchResult {
  /** The policy's title. */
  policy: string;
  section: string;
  file: string;
  version: string | null;
  effectiveDate: string | null;
  page: number | null;
  /** The organisation's own page, if the publisher set `sourceUrl`. */
  url?: string;
  text: string;
}

export interface ListedPolicy {
  file: string;
  title: string;
  category: string | null;
  owner: string | null;
  version: string | null;
  effectiveDate: string | null;
  /** Today: in-force, unordered (in force beside a rival), superseded, future, draft or expired. */
  standing: string;
  url?: string;
}
