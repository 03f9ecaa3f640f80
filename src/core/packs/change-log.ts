// What a site's pack says of its releases. It is a stored format: docs/stored-formats.md is the reference.
import * as z from 'zod/mini';

const loggedClause = z.object({
  section: z.string(),
  /** As it now stands. */
  text: z.string(),
  /** As it stood, if only its figures changed. */
  was: z.optional(z.string()),
});

const loggedPolicy = z.object({
  file: z.string(),
  change: z.enum(['added', 'changed', 'withdrawn']),
  /** The published version that it was compared with, if that is another file. */
  earlierFile: z.optional(z.string()),
  /** Those that were added or changed. */
  clauses: z.array(loggedClause),
  removedClauses: z.int(),
});

const loggedRelease = z.object({
  /** ISO 8601. */
  at: z.string(),
  policies: z.array(loggedPolicy),
  removedPolicies: z.int(),
});

/** Newest first. */
export const changeLogSchema = z.array(loggedRelease);

export type LoggedClause = z.output<typeof loggedClause>;
export type LoggedPolicy = z.output<typeof loggedPolicy>;
export type LoggedRelease = z.output<typeof loggedRelease>;
