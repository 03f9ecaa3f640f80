import type { Answer, Excerpt, Line, PartAnswer, Source } from './types.ts';

function lineText({ kind, plain, cells, marker, depth, continues }: Line, position: number): string {
  if (continues) return ` ${plain}`;
  const start = position ? '\n' : '';
  if (cells) return `${start}| ${cells.join(' | ')} |`;
  return kind === 'item'
    ? `${start}${'  '.repeat(Math.max(0, depth - 1))}${marker ?? '-'} ${plain}`
    : `${start}${plain}`;
}

export function excerptText({ label, lines }: Excerpt): string {
  const isLabelShown = lines.some(({ plain }) => plain === label);
  return `${label && !isLabelShown ? `${label}\n` : ''}${lines.map(lineText).join('')}`;
}

export function sourceText({ title, section, version, effectiveDate, page, file }: Source): string {
  const details = [
    version && `version ${version}`,
    effectiveDate && `effective ${effectiveDate}`,
    page && `page ${page}`,
    file,
  ];
  return `${section ? `${title} > ${section}` : title} (${details.filter(Boolean).join(', ')})`;
}

/** Every excerpt that an answer cites, in the order in which they are shown and numbered. */
export function citedExcerpts({ help, parts }: Answer): Excerpt[] {
  return [...(help?.excerpts ?? []), ...parts.flatMap(({ excerpts }) => excerpts)];
}

/** The written answer as shown, with its citation numbers. */
export function proseText({ prose }: Answer): string | null {
  return prose?.sentences.map(({ text }) => text).join(' ') || null;
}

export function withoutCitations(text: string): string {
  return text.replace(/ ?\[\d+\]/g, '');
}

/** What follows a written answer: its sources that are not among the quotes, who wrote it, and what was withheld. */
export function proseFootnotes({ prose }: Answer): string {
  if (!prose) return '';
  return [
    ...prose.further.map(({ number, excerpt }) => `[${number}] ${sourceText(excerpt.source)}`),
    prose.sentences.length && `Written by ${prose.model}, which can be wrong. The quotes are the policy.`,
    prose.note,
  ]
    .filter(Boolean)
    .join('\n');
}

/** What stands before a part that was not answered, when others were. */
export const missLabel = ({ unsure }: PartAnswer): string => (unsure ? 'Not sure:' : 'Not found:');

/** All that is shown as the answer, but for any prose. `show` words one excerpt; the default leaves out its source. */
export function answerText(answer: Answer, show: (excerpt: Excerpt) => string = excerptText): string {
  const { help, message, parts, catalogue, notes, status } = answer;
  const partText = (part: PartAnswer): string[] => {
    const { question, excerpts } = part;
    if (!excerpts.length) return status === 'partial' ? [`${missLabel(part)} ${question}`] : [];
    return [...(parts.length > 1 ? [question] : []), ...excerpts.map((excerpt) => show(excerpt))];
  };
  return [
    ...(help ? [help.message, help.contact, ...help.excerpts.map((excerpt) => show(excerpt))] : []),
    message,
    catalogue.map(({ title, category }) => `- ${title}${category ? ` (${category})` : ''}`).join('\n'),
    ...parts.flatMap(partText),
    ...notes,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** An answer that stands on its own, each quote with its source: for the terminal and the clipboard. */
export function answerWithSources(answer: Answer): string {
  const cited = citedExcerpts(answer);
  const quoted = (excerpt: Excerpt): string => {
    const mark = cited.includes(excerpt) ? `[${cited.indexOf(excerpt) + 1}]` : '—';
    return `${excerptText(excerpt)}\n${mark} ${sourceText(excerpt.source)}`;
  };
  const hasClosest = answer.closest.length > 0;
  return [
    proseText(answer),
    proseFootnotes(answer),
    answerText(answer, quoted),
    hasClosest && answer.reason !== 'unchecked' && !answer.unsure && 'Closest clauses, which may not answer:',
    ...answer.closest.map(quoted),
    answer.owner && `Policy owner: ${answer.owner}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
