import type { Turn } from '../../browser/client-types.ts';
import type { PolicySummary } from '../../core/versions/types.ts';
import { calendarDay, counted, factLine } from '../wording.ts';

type Scope = Omit<Turn['scope'], 'strictness'>;

function describeFiles(files: readonly string[], policies: readonly PolicySummary[]): string {
  const wanted = new Set(files);
  const [first, ...others] = policies.filter(({ versions }) => versions.some(({ file }) => wanted.has(file)));
  if (!first) return 'documents that have been removed';
  return others.length ? counted(others.length + 1, 'policy', 'policies') : first.title;
}

/** A choice of documents is a choice of their policies, with whatever versions those have now. */
export function withAllVersions(files: readonly string[], policies: readonly PolicySummary[]): string[] {
  const wanted = new Set(files);
  const chosen = policies.filter(({ versions }) => versions.some(({ file }) => wanted.has(file)));
  return [...new Set([...files, ...chosen.flatMap(({ versions }) => versions.map(({ file }) => file))])];
}

/** The user's choice of where and when to look, in words; nothing when they have made none. */
export function describeScope(scope: Scope, policies: readonly PolicySummary[]): string | undefined {
  const { asOf, categories = [], files = [] } = scope;
  const places = [...categories, ...(files.length ? [describeFiles(files, policies)] : [])];
  return factLine(places.length && `Only ${places.join(', ')}`, asOf && `As of ${calendarDay(asOf)}`) || undefined;
}
