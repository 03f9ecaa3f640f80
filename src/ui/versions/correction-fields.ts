import type { Correction, VersionSummary } from '../../core/versions/types.ts';

/** A correction as a form holds it, where a date that is not given is empty. */
export interface Fields extends Pick<Correction, 'status' | 'versionOf'> {
  effectiveDate: string;
  expiryDate: string;
  supersedes: string[];
}

export function fieldsOf({ effectiveDate, expiryDate }: VersionSummary, correction: Correction = {}): Fields {
  const { status, versionOf, supersedes = [] } = correction;
  return { effectiveDate: effectiveDate ?? '', expiryDate: expiryDate ?? '', status, versionOf, supersedes };
}

/** Overrules only what the user touched, so that the rest still follows the file when it is replaced. */
export function correctionOf(edits: Partial<Fields>, earlier: Correction = {}): Correction | null {
  const entries = Object.entries({ ...earlier, ...edits })
    .filter(([, value]) => value !== undefined && !(Array.isArray(value) && !value.length))
    .map(([field, value]) => [field, value === '' ? null : value]);
  return entries.length ? (Object.fromEntries(entries) as Correction) : null;
}
