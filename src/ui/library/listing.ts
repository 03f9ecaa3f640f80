import type { DocumentSummary, EngineState } from '../../browser/client-types.ts';
import type { VersionSummary } from '../../core/versions/types.ts';
import { matchesSearch } from '../wording.ts';
import { isAnswering } from './standings.ts';

const { compare } = new Intl.Collator('en', { numeric: true });

export interface ListedPolicy {
  /** The version in force, or else the latest. */
  lead: DocumentSummary & VersionSummary;
  documents: DocumentSummary[];
  files: string[];
}

export function categoriesOf(documents: readonly DocumentSummary[]): string[] {
  return [...new Set(documents.flatMap(({ category }) => category ?? []))].sort(compare);
}

export function listPolicies(state: Pick<EngineState, 'documents' | 'policies'>): ListedPolicy[] {
  const byFile = new Map(state.documents.map((document) => [document.file, document]));
  return state.policies
    .flatMap(({ versions }): ListedPolicy[] => {
      const version = versions.findLast(({ standing }) => isAnswering(standing)) ?? versions.at(-1);
      const document = version && byFile.get(version.file);
      if (!document) return [];
      const files = versions.map(({ file }) => file);
      return [{ lead: { ...document, ...version }, files, documents: files.flatMap((file) => byFile.get(file) ?? []) }];
    })
    .sort((a, b) => compare(a.lead.title, b.lead.title) || compare(a.lead.file, b.lead.file));
}

/** An empty search or category leaves out nothing. */
export function findPolicies(policies: readonly ListedPolicy[], search: string, category = ''): ListedPolicy[] {
  return policies.filter(({ documents }) =>
    documents.some(
      (document) =>
        (!category || document.category === category) &&
        matchesSearch([document.title, document.file, document.documentId, document.owner].join(' '), search),
    ),
  );
}

/** The user's documents that keep a published one from answering, by its name or as a later version. */
export function overruling({ lead, documents }: ListedPolicy): DocumentSummary[] {
  const hasPublished = documents.some(({ provenance }) => provenance === 'publisher');
  const supersedes = hasPublished && lead.provenance === 'user' && lead.standing === 'in-force';
  return documents.filter(({ provenance, hidesPublished }) => hidesPublished || (supersedes && provenance === 'user'));
}
