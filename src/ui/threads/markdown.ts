import type { Thread, Turn } from '../../browser/client-types.ts';
import { answerWithSources } from '../../core/answers/text.ts';
import { describeFailure } from '../../core/errors.ts';
import { calendarDay, factLine } from '../wording.ts';

/** Marks that could open a tag, an entity, emphasis, code or a heading, and brackets that could close a link. */
const MARKUP = /[\\`*_~<&#]|\](?=[([:])|^[ \t]*[>=+]|^[ \t]*-(?=-|[ \t]*$)/gm;

const escaped = (text: string): string => text.replace(MARKUP, (mark) => `${mark.slice(0, -1)}\\${mark.slice(-1)}`);
const oneLine = (text: string): string => escaped(text.replace(/\s+/g, ' '));

/** Rows are a table only with a separator under the first, and a blank line on each side. */
function asTable(lines: string): string {
  const [header = '', ...rows] = lines.trimEnd().split(/ *\n/);
  const width = (row: string): number => row.split('|').length - 2;
  // A renderer drops the cells that the header has no column for.
  const columns = Math.max(...[header, ...rows].map(width));
  const fullHeader = header + ' |'.repeat(columns - width(header));
  return `\n${[fullHeader, `|${' --- |'.repeat(columns)}`, ...rows].join('\n')}\n\n`;
}

function turnMarkdown({ answer, askedAt, scope }: Turn): string {
  const body = [answerWithSources(answer), answer.error && describeFailure(answer.error)].filter(Boolean).join('\n\n');
  const only = [...(scope.categories ?? []), ...(scope.files ?? [])].join(', ');
  const circumstances = factLine(
    `Asked ${calendarDay(askedAt)}`,
    scope.asOf && `As of ${calendarDay(scope.asOf)}`,
    only && `Only ${only}`,
  );
  // Two spaces keep a quote's lines and its source apart.
  return [
    `## ${oneLine(answer.question)}`,
    oneLine(circumstances),
    escaped(body)
      .replace(/(?<=\S)\n(?=.)/g, '  \n')
      .replace(/^(?:\| .* \| *(?:\n|$))+/gm, asTable)
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  ].join('\n\n');
}

/** Whatever the documents and questions hold stays text when this is rendered. */
export function threadMarkdown({ title, turns }: Thread): string {
  return `${[`# ${oneLine(title)}`, ...turns.map(turnMarkdown)].join('\n\n')}\n`;
}

export function threadFileName({ title }: Thread): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['thread'];
  return `${words.join('-').slice(0, 60)}.md`;
}
