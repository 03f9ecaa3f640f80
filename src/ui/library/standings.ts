import type { PolicySummary, Standing } from '../../core/versions/types.ts';

export const STANDING_LABELS: Record<Standing, string> = {
  'in-force': 'In force',
  unordered: 'Order unknown',
  superseded: 'Superseded',
  future: 'Not yet in force',
  draft: 'Draft',
  expired: 'Expired',
};

/** What someone who reads a version must know of it. */
export const STANDING_NOTES: Record<Standing, string | null> = {
  'in-force': null,
  unordered: 'Nothing says whether this or another version is in force, so both answer.',
  superseded: 'A later version is in force today.',
  future: 'This version is not yet in force.',
  draft: 'This version is a draft, and is not in force.',
  expired: 'This version has expired.',
};

export function isAnswering(standing: Standing): boolean {
  return standing === 'in-force' || standing === 'unordered';
}

export function policyOf(policies: readonly PolicySummary[], file: string): PolicySummary | undefined {
  return policies.find(({ versions }) => versions.some((version) => version.file === file));
}

export function standingOf(policies: readonly PolicySummary[], file: string): Standing | undefined {
  return policyOf(policies, file)?.versions.find((version) => version.file === file)?.standing;
}
