import type { Thread, Turn } from '../../browser/client-types.ts';
import { answerWithSources } from '../../core/answers/text.ts';
import { describeFailure } from '../../core/errors.ts';
import { calendarDay, factLine } from '../wording.ts';

/** Marks that could open a tag, an entity, emphasis, code or a heading, and brackets that could close a link. */
const MARKUP = /[\\`*_~<&#]|\](?=[([:])|^[ \t]*[>=+]|^[ \t]*-(?=-|[ \t]*$)/gm;

const escaped = (text: string): string => text.replace(MARKUP, (mark) => `${mark.slice(0, -1)}\\${mark.slice(-1)}`);
const oneLine = (text: string): string => escaped(text.replace(/\s+/g, ' '));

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
    escaped(body).replace(/(?<=\S)\n(?=.)/g, '  \n'),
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
