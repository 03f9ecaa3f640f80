import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { closedObject, validated } from '../validation.ts';
import type { Corrections } from './types.ts';

const path = z.string("must be a file's path").check(z.minLength(1, "must be a file's path"));
const date = z.nullish(z.iso.date('must be a date written YYYY-MM-DD, or null'));

export const correctionsSchema: z.ZodMiniType<Corrections> = z.record(
  z.string(),
  closedObject({
    versionOf: z.nullish(path),
    supersedes: z.optional(z.array(path, "must be a list of files' paths")),
    effectiveDate: date,
    expiryDate: date,
    status: z.nullish(z.enum(['draft', 'expired'], 'must be "draft", "expired" or null')),
  }),
  'must be an object, with an entry for each file',
);

/** Checks corrections that come from outside. */
export function parseCorrections(data: unknown): Corrections {
  const remedy = 'Correct it; docs/versions.md shows the format.';
  return validated(
    correctionsSchema,
    data,
    'the corrections',
    (problem) => new ProvisoError('unreadable', problem, remedy),
  );
}

/** The corrections of some files only, naming no others. */
export function correctionsAmong(corrections: Corrections, isAmong: (file: string) => boolean): Corrections {
  const among = Object.entries(corrections).filter(([file]) => isAmong(file));
  return Object.fromEntries(
    among.map(([file, { versionOf, supersedes, ...rest }]) => [
      file,
      {
        ...rest,
        ...(versionOf !== undefined && (versionOf === null || isAmong(versionOf)) && { versionOf }),
        ...(supersedes && { supersedes: supersedes.filter(isAmong) }),
      },
    ]),
  );
}
