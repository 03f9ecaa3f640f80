import { joinHeadings } from '../documents/heading-path.ts';
import type { Document, Span } from '../documents/types.ts';
import { figureKey, replaceFigures } from './figures.ts';

/** A clause or a heading, prepared for comparing. */
export interface Statement extends Span {
  /** Its index among the document's clauses; null for a heading. */
  clause: number | null;
  /** The heading path, joined by ` > `. */
  section: string;
  plain: string;
  /** Its own words: without its number, or a row's column names. */
  content: string;
  /** The same whatever its case, punctuation or spelling of figures. */
  wording: string;
  /** The wording of its headings and lead-in. */
  setting: string;
  /** The lead-in, or else the heading, that it stands under. */
  parent: string;
}

const NUMBERING = /^(?:(?:\d+(?:\.\d+)+\.?(?= \p{Lu})|\d{1,3}[.)]|[A-Z]\.|\((?:[a-z]|[ivx]+|\d+)\))\s+)+/u;
const TOKEN = /[\p{Sc}%<>≤≥✓✔✅✗✘❌]|\d+(?:\.\d+)*|[\p{L}\p{M}]+/gu;

export const withoutNumbering = (text: string): string => text.replace(NUMBERING, '');

export function wordingOf(text: string): string {
  return (replaceFigures(text.normalize('NFKC'), figureKey).toLowerCase().match(TOKEN) ?? []).join(' ');
}

/** A document's headings and clauses, in order. */
export function statementsOf({ clauses, sections }: Document): Statement[] {
  const paths = sections.map(({ headings }) => headings.map((heading) => wordingOf(withoutNumbering(heading))));
  const own: Statement[] = [];
  clauses.forEach(({ start, end, plain, cells, section, lead = -1 }, clause) => {
    const headings = sections[section]?.headings ?? [];
    const content = cells?.join(' | ') ?? withoutNumbering(plain);
    own.push({
      ...{ start, end, clause, plain, content },
      section: joinHeadings(headings),
      wording: wordingOf(content),
      setting: `${paths[section]?.join('>')}>${own[lead]?.wording ?? ''}`,
      parent: own[lead]?.plain ?? headings.at(-1) ?? '',
    });
  });
  const headed = sections.flatMap(({ headings, headingSpans, start }, index): Statement[] => {
    const [plain, span, path = []] = [headings.at(-1), headingSpans.at(-1), paths[index]];
    if (!plain || span?.start !== start) return [];
    const setting = `#${path.slice(0, -1).join('>')}`;
    const named = { plain, content: withoutNumbering(plain), wording: path.at(-1) ?? '' };
    return [{ ...span, ...named, clause: null, section: joinHeadings(headings), setting, parent: '' }];
  });
  return [...headed, ...own].sort((a, b) => a.start - b.start);
}
