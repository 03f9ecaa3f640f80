import type { Document } from '../documents/types.ts';
import type { Versions } from '../versions/versions.ts';
import { missingAnnexes } from './annexes.ts';
import { conflictingFigures } from './conflicting-figures.ts';
import { brokenLinks } from './links.ts';
import { missingPolicies } from './named-policies.ts';
import { findingsIn, type Fault } from './faults.ts';
import { placeholders } from './placeholders.ts';
import { overdueReview } from './reviews.ts';
import { missingSections } from './sections.ts';
import { Referents } from './referents.ts';
import type { Finding, UnreadFile } from './types.ts';
import { unorderedVersions } from './unordered-versions.ts';
import { unreadFiles, unreadPages } from './unread.ts';

export interface AuditOptions {
  /** YYYY-MM-DD. */
  day: string;
  unread?: readonly UnreadFile[];
  /** The documents are only some of the policies, so nothing is known of a policy or file that is not among them. */
  isPartial?: boolean;
}

function brokenReferences(document: Document, referents: Referents): Fault[] {
  const sections = missingSections(document, referents);
  // A link that reads "section 9" is one fault, not two.
  const reported = new Set(sections.map(({ span }) => span.start));
  const links = brokenLinks(document, referents).filter(({ span }) => !reported.has(span.start));
  const all = [...sections, ...links, ...missingAnnexes(document, referents), ...missingPolicies(document, referents)];
  return all.sort((a, b) => a.span.start - b.span.start);
}

/** Faults that a publisher should mend, in the order of `FINDING_TITLES`. */
export function audit(versions: Versions, { day, unread = [], isPartial = false }: AuditOptions): Finding[] {
  const inForce = versions.inForce(day);
  // Nobody will mend a superseded version, and a draft is allowed its gaps.
  const live = [...inForce, ...versions.documents.filter(({ file }) => versions.standing(file, day) === 'future')];
  const referents = new Referents(
    versions,
    day,
    unread.map(({ file }) => file),
    isPartial,
  );
  return [
    ...conflictingFigures(inForce, versions),
    ...unorderedVersions(versions, day),
    ...findingsIn(live, 'broken-reference', (document) => brokenReferences(document, referents)),
    ...findingsIn(live, 'placeholder', placeholders),
    ...findingsIn(inForce, 'overdue-review', (document) => overdueReview(document, day)),
    ...unreadFiles(unread, versions.documents),
    ...versions.documents.flatMap(unreadPages),
  ];
}
