import type { Document } from '../documents/types.ts';
import { haveSameFigures } from '../versions/figures.ts';
import type { Revision } from '../versions/revisions.ts';
import { startsOf } from '../versions/standing.ts';
import type { Versions } from '../versions/versions.ts';
import { distinct, citationOf } from './faults.ts';
import { realChanges } from './real-changes.ts';
import type { Finding, FindingCitation } from './types.ts';

/** A documentation site offers each page's markup beside it. */
const PAGE_SOURCE = /(?:^|\/)_sources\/.*\.txt$/;

function whyUnordered(rivals: readonly Document[]): string {
  const ambiguous = rivals.find((version) => startsOf(version).length > 1);
  const undated = rivals.filter((version) => !startsOf(version).length);
  if (ambiguous) return `the date of ${ambiguous.file} could be ${startsOf(ambiguous).join(' or ')}`;
  if (undated.length === rivals.length) return 'none has an effective date';
  if (undated[0]) return `${undated[0].file} has no effective date`;
  return `they have the same effective date, ${rivals[0]?.effectiveDate}`;
}

/** Where two versions differ most plainly: in a figure if they do, or else in a clause that both have. */
function disagreement(a: Document, b: Document): FindingCitation[] {
  const weight = ({ before, after }: Revision): number =>
    before && after ? 1 + Number(!haveSameFigures(before.content, after.content)) : 0;
  const [plainest] = realChanges(a, b).sort((x, y) => weight(y) - weight(x));
  const cite = (document: Document, own: Revision['before']): FindingCitation =>
    citationOf(document, own ?? document.clauses[0] ?? { start: 0, end: 0 });
  return plainest ? [cite(a, plainest.before), cite(b, plainest.after)] : [];
}

/** Copies that say the same, such as a policy's Word file and its PDF, need no order. */
export function unorderedVersions(versions: Versions, day: string): Finding[] {
  return versions.groups.flatMap((group): Finding[] => {
    const rivals = group.filter(({ file }) => versions.standing(file, day) === 'unordered' && !PAGE_SOURCE.test(file));
    const citations = rivals.slice(1).flatMap((rival, at) => disagreement(rivals[at] ?? rival, rival));
    if (!citations.length) return [];
    const message =
      `${rivals.length} versions of "${rivals[0]?.title}" differ and cannot be ordered: ${whyUnordered(rivals)}. ` +
      'Give each its effective date, or say which supersedes which.';
    return [{ kind: 'unordered-versions', message, citations: distinct(citations) }];
  });
}
