import { leadsOf } from '../../documents/chunks.ts';
import { headingPath } from '../../documents/heading-path.ts';
import { pageAt } from '../../documents/pages.ts';
import type { Clause, Document, Section } from '../../documents/types.ts';
import type { Excerpt, Line, Source } from '../types.ts';
import { leadInsOf, limitingHeadings, needsOf } from './dependencies.ts';

export function sourceOf(document: Document, { section, start }: Clause): Source {
  const { file, title, owner, version, effectiveDate } = document;
  return {
    file,
    title,
    section: headingPath(document, section),
    owner,
    version,
    effectiveDate,
    page: pageAt(document, start),
  };
}

/**
 * Quotes some clauses of one section, with the headings, lead-ins and header that they need.
 * `answer` is the one among them that best answers, if any does. `around` are further clauses to show as context.
 */
export function excerptOf(
  document: Document,
  indexes: readonly number[],
  answer?: number,
  around: readonly number[] = [],
): Excerpt {
  const { text, clauses, sections } = document;
  const all = [...new Set([...indexes, ...around].flatMap((index) => [...leadInsOf(document, index), index]))].sort(
    (a, b) => a - b,
  );
  const principal = clauses[answer ?? indexes[0] ?? 0] as Clause;
  const { headings, headingSpans } = sections[principal.section] as Section;

  const headingLines = limitingHeadings(document, principal).flatMap((level): Line[] => {
    const span = headingSpans[level];
    if (!span) return [];
    const quote = text.slice(span.start, span.end);
    return [
      { ...span, role: 'context', kind: 'heading', quote, plain: headings[level] ?? '', continues: false, depth: 0 },
    ];
  });
  const lines = all.map((index, position): Line => {
    const { start, end, kind, plain, block, marker, cells } = clauses[index] as Clause;
    const nesting = [...leadsOf(clauses, index), index].filter(
      (at) => all.includes(at) && clauses[at]?.kind === 'item',
    );
    return {
      start,
      end,
      role: index === answer ? 'answer' : indexes.includes(index) && kind !== 'header' ? 'support' : 'context',
      kind,
      clause: index,
      quote: text.slice(start, end),
      plain,
      continues: all[position - 1] === index - 1 && clauses[index - 1]?.block === block,
      depth: nesting.length,
      ...(marker && { marker }),
      ...(cells && { cells }),
    };
  });
  return { source: sourceOf(document, principal), label: null, lines: [...headingLines, ...lines] };
}

/** Tells each line what it needs, so that a writer can take a rule out of a quote. A table's rows make no prose. */
export function withNeeds(excerpt: Excerpt, document: Document): Excerpt {
  const lines = excerpt.lines.map((line) =>
    line.clause === undefined || line.cells ? line : { ...line, needs: needsOf(document, line.clause) },
  );
  return { ...excerpt, lines };
}
