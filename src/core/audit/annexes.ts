import type { Document } from '../documents/types.ts';
import { snippetsOf } from './snippets.ts';
import type { Fault } from './faults.ts';
import { ANOTHER_DOCUMENT, OUTSIDE_SOURCE } from './sections.ts';
import type { Referents } from './referents.ts';

const MENTION = /\b(Appendix|Annex|Schedule|Exhibit) ([A-Z]|\d)\b(?![.-]\w)/g;
const OPENING = /^[^\p{L}\n]{0,12}(appendix|annex|schedule|exhibit)\s(\w+)/gimu;

export function missingAnnexes(document: Document, referents: Referents): Fault[] {
  if (document.unreadPages.length) return [];
  const openings = [...document.text.matchAll(OPENING)].flatMap(([, kind, label]) => [kind, `${kind} ${label}`]);
  const own = new Set(openings.map((name) => name?.toLowerCase()));
  const isMissing = (kind: string, name: string): boolean => {
    // With none of its kind here, it may be a file of its own, or a schedule to some law.
    const isNowhereElse = (): boolean =>
      kind === 'Appendix' && !referents.isPartial && !referents.hasSomethingNamed(name);
    return !own.has(name.toLowerCase()) && (own.has(kind.toLowerCase()) || isNowhereElse());
  };
  return snippetsOf(document).flatMap((snippet) => {
    const { plain, source } = snippet;
    return [...plain.matchAll(MENTION)]
      .filter(({ 0: name, index }) => !ANOTHER_DOCUMENT.test(plain.slice(index + name.length)))
      .filter(([name, kind = '']) => !OUTSIDE_SOURCE.test(plain) && !source.includes('](') && isMissing(kind, name))
      .map(([name]) => ({ message: `"${document.title}" refers to ${name}, which it does not have.`, span: snippet }));
  });
}
