import { readDate } from '../english/dates.ts';
import { ProvisoError } from '../errors.ts';
import type { Correction, Corrections } from './types.ts';

type Rule = [expected: string, accepts: (value: unknown) => boolean];

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';
const DATE: Rule = [
  'a date written YYYY-MM-DD, or null',
  (value) => value === null || (typeof value === 'string' && readDate(value)[0] === value),
];

const RULES = new Map<string, Rule>(
  Object.entries({
    versionOf: ["a file's path, or null", (value) => value === null || isName(value)],
    supersedes: ["a list of files' paths", (value) => Array.isArray(value) && value.every(isName)],
    effectiveDate: DATE,
    expiryDate: DATE,
    status: ['"draft", "expired" or null', (value) => value === null || value === 'draft' || value === 'expired'],
  } satisfies Record<keyof Correction, Rule>),
);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function invalid(problem: string): ProvisoError {
  return new ProvisoError('unreadable', `${problem}.`, 'Correct it; docs/versions.md shows the format.');
}

/** Checks corrections that come from outside. A misspelt field is an error, since ignoring it could hide a policy. */
export function parseCorrections(data: unknown): Corrections {
  if (!isRecord(data)) throw invalid('The corrections must be an object, with an entry for each file');
  for (const [file, correction] of Object.entries(data)) {
    if (!isRecord(correction)) throw invalid(`The correction for ${file} must be an object`);
    for (const [field, value] of Object.entries(correction)) {
      const [expected, accepts] = RULES.get(field) ?? [];
      if (!accepts)
        throw invalid(`The correction for ${file} has "${field}", not one of ${[...RULES.keys()].join(', ')}`);
      if (value !== undefined && !accepts(value)) throw invalid(`The "${field}" of ${file} must be ${expected}`);
    }
  }
  return data as Corrections;
}
