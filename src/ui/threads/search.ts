import type { Thread, Turn } from '../../browser/client-types.ts';
import { turnId } from '../../browser/library/stored-threads.ts';
import { answerWithSources } from '../../core/answers/text.ts';
import { matchesSearch } from '../wording.ts';

/** Where a search leads. It is empty when only the title matches. */
export interface Match {
  turnId?: string;
  line?: string;
}

const CONTEXT_CHARACTERS = 80;

const textOf = ({ answer }: Turn): string => `${answer.question}\n${answerWithSources(answer)}`;

function around(line: string, words: readonly string[]): string {
  const at = Math.min(...words.map((word) => line.toLowerCase().indexOf(word)).filter((index) => index >= 0));
  const [start, end] = [Math.max(0, at - CONTEXT_CHARACTERS), at + CONTEXT_CHARACTERS];
  return `${start ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** Nothing unless the thread holds every word of the search. */
export function matchIn({ title, turns }: Thread, search: string): Match | undefined {
  const words = search.toLowerCase().match(/\S+/g);
  if (!words) return {};
  const texts = turns.map((turn) => ({ turn, text: textOf(turn) }));
  if (!matchesSearch([title, ...texts.map(({ text }) => text)].join('\n'), search)) return undefined;
  const count = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  const [best] = texts.sort((a, b) => count(b.text) - count(a.text));
  if (!best || !count(best.text)) return {};
  const [line = ''] = best.text.split('\n').sort((a, b) => count(b) - count(a));
  return { turnId: turnId(best.turn), line: line === title ? undefined : around(line, words) };
}
