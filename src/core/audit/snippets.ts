import type { Document, Span } from '../documents/types.ts';

/** A clause or heading in which a fault may stand. */
export interface Snippet extends Span {
  /** As written, less any code. */
  source: string;
  /** As read, less any code. */
  plain: string;
  /** Its headings and lead-in. */
  context: string[];
}

const CODE = /`([^`]+)`/g;

/** A record of changes speaks of sections and figures that may be long gone. */
export const isHistory = (heading: string): boolean =>
  /\b(?:(?:revision|version|change|document|amendment) (?:history|log|record)|changelog|(?:record|summary) of changes)\b/i.test(
    heading,
  );

/** One entry of such a record, whatever its heading. */
const CHANGE_NOTE =
  /^(?:added|amended|deleted|moved|removed|renamed|renumbered|revised|updated) (?:section|clause|appendix)/i;

export function snippetsOf({ text, clauses, sections }: Document): Snippet[] {
  const snippet = ({ start, end }: Span, plain: string, context: string[]): Snippet => {
    const source = text.slice(start, end);
    const withoutCode = [...source.matchAll(CODE)].reduce((rest, [, code = '']) => rest.replace(code, ' '), plain);
    return { start, end, source: source.replace(CODE, ' '), plain: withoutCode, context };
  };
  const headed = sections.flatMap(({ headings, headingSpans, start }) => {
    const span = headingSpans.at(-1);
    return span?.start === start ? [snippet(span, headings.at(-1) ?? '', headings)] : [];
  });
  const own = clauses
    .filter(({ kind }) => kind !== 'code')
    .map((clause) => {
      const context = [...(sections[clause.section]?.headings ?? []), clauses[clause.lead ?? -1]?.plain ?? ''];
      return snippet(clause, clause.cells?.join(' | ') ?? clause.plain, context);
    });
  return [...headed, ...own]
    .filter(({ context, plain }) => !context.some(isHistory) && !CHANGE_NOTE.test(plain))
    .sort((a, b) => a.start - b.start);
}
