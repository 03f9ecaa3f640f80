// Sets the policy's figure beside the one that a row asks for. Whether one meets the other is the reviewer's to say.
import type { Excerpt, Line } from '../answers/types.ts';
import { quantitiesIn } from '../english/quantities.ts';
import { dimensionOf } from '../english/units.ts';
import { termsOf } from '../english/words.ts';

interface Figure {
  start: number;
  end: number;
  /** What it measures. Only figures of one kind are set side by side. */
  kind: string;
}

export interface Comparison {
  asks: string;
  /** Empty when the quotes give no such figure. */
  policy: string[];
}

const PERIOD = '(?:hour|day|week|month|quarter|year)';
/** Figures that are no number with a unit. */
const WORDED: [kind: string, pattern: RegExp][] = [
  [
    'frequency',
    new RegExp(
      String.raw`\b(?:at least |at (?:a )?minimum,? )?(?:(?:once|twice|(?:\d+|two|three|four|six) times) (?:(?:an?|per|each|every) (?:calendar )?${PERIOD}|annually|yearly|monthly|weekly|daily)|(?:bi|semi|half)?[- ]?\b(?:bi|semi)?(?:annual(?:ly)?|yearly|monthly|weekly)|biennial(?:ly)?|quarterly|daily|nightly|hourly|(?:every|each) (?:other |calendar )?${PERIOD})\b`,
      'gi',
    ),
  ],
  ['key length', /\b(?:(?:AES|RSA)[- ]?\d{3,4}(?:[- ]bits?)?|\d{3,4}[- ]bits?)\b/gi],
  ['protocol', /\b(?:TLS|SSL) ?v?\d(?:\.\d)?(?:\+| or (?:higher|later|above|greater|newer))?/gi],
];
/** "Every 90 days" and "after 90 days" may state one rule, and "a minimum length of 8" counts characters. */
const STAND_INS: Record<string, string> = { frequency: 'time', time: 'frequency' };
const BARE_COUNT = 'count:';
const EVERY = /\b(?:at least )?(?:once )?(?:every|each) $/i;
/** "In the last 12 months" sets no threshold, and "SOC 2 reports" counts nothing. */
const LOOKS_BACK = /\b(?:last|past|previous|prior|next) $/i;
const NAME = /\b(?:\p{Lu}{2,}|Type)[ -]$/u;

function figuresIn(text: string): Figure[] {
  const worded = WORDED.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: words, index }) => ({ kind, start: index, end: index + words.length })),
  );
  const measured = quantitiesIn(text).flatMap(({ start, end, unit, counted, bound, boundSpan }): Figure[] => {
    const before = text.slice(Math.max(0, start - 30), start);
    const isWorded = worded.some((other) => other.start < end && other.end > start);
    if (isWorded || LOOKS_BACK.test(before) || (!unit && (NAME.test(before) || !(counted || bound)))) return [];
    const every = dimensionOf(unit) === 'time' ? (EVERY.exec(before)?.[0] ?? '') : '';
    const kind = every ? 'frequency' : unit ? dimensionOf(unit) : BARE_COUNT + termsOf(counted).join();
    return [
      {
        kind,
        start: Math.min(start - every.length, boundSpan?.start ?? start),
        end: Math.max(end, boundSpan?.end ?? 0),
      },
    ];
  });
  return [...worded, ...measured].sort((a, b) => a.start - b.start);
}

function wordsFor(kind: string | undefined, lines: readonly Line[]): string[] {
  const all = lines.flatMap(({ plain }) =>
    figuresIn(plain).flatMap((figure) => (figure.kind === kind ? [plain.slice(figure.start, figure.end).trim()] : [])),
  );
  return [...new Set(all)];
}

/** Every quoted line is read, since a sub-item's figure often stands in its parent. */
export function compareFigures(question: string, excerpts: readonly Excerpt[]): Comparison[] {
  const lines = excerpts.flatMap((excerpt) => excerpt.lines);
  return figuresIn(question).map(({ kind, start, end }) => {
    const same = wordsFor(kind, lines);
    const standIn = kind.startsWith(BARE_COUNT) ? BARE_COUNT : STAND_INS[kind];
    return { asks: question.slice(start, end).trim(), policy: same.length ? same : wordsFor(standIn, lines) };
  });
}

export function comparisonText({ asks, policy }: Comparison): string {
  return `asks: ${asks}; policy: ${policy.join(', ') || 'no figure in this clause'}`;
}
