// Takes one rule out of a quote, with all that limits it, as sentences that stand on their own.
import type { Excerpt, Line } from '../answers/types.ts';
import { introduces } from '../documents/clauses.ts';
import { splitHeadings } from '../documents/heading-path.ts';
import { regionsInText } from '../english/regions.ts';
import type { NumberedExcerpt } from './numbered-excerpts.ts';
import type { Claim } from './sentences.ts';

/** The first sentence of the list item that a line stands in, which says what the rest is about. */
function openingOf(line: Line, lines: readonly Line[]): Line {
  const upToIt = lines.slice(0, lines.indexOf(line) + 1);
  return (line.kind === 'item' && upToIt.findLast(({ continues }) => !continues)) || line;
}

/** A line with all that it needs, and what that needs in turn. Items that only fill out a list are left to the quote. */
export function ruleAround(line: Line, { lines }: Excerpt): Line[] {
  const taken = new Set([line]);
  for (const one of taken) {
    const needs = new Set(one.needs);
    for (const other of needs.size ? lines : []) {
      const isPadding = one !== line && other.role === 'context' && other.depth > one.depth;
      if (needs.has(other.clause ?? -1) && !isPadding) taken.add(other);
    }
    taken.add(openingOf(one, lines));
  }
  return lines.filter((one) => taken.has(one) || one.kind === 'heading');
}

const isLeadIn = ({ kind, plain }: Line): boolean => kind === 'heading' || introduces({ kind, plain });

/** A heading or a lead-in makes one sentence with its items. */
function inSentences(rule: readonly Line[]): Line[][] {
  const sentences: Line[][] = [];
  rule.forEach((line, at) => {
    const before = rule[at - 1];
    if (before && (isNextItem(line, before) || isLeadIn(before))) sentences.at(-1)?.push(line);
    else sentences.push([line]);
  });
  return sentences;
}

function isNextItem({ marker, depth }: Line, before: Line): boolean {
  return Boolean(marker) && before.kind === 'item' && depth <= before.depth;
}

function textOf(sentence: readonly Line[], rule: readonly Line[]): string {
  const text = sentence.reduce((open, line, at) => {
    const before = sentence[at - 1];
    if (!before) return line.plain;
    const isJoined = /(?:[:?,;]| and| or)$/.test(open);
    return `${isJoined ? open : open.replace(/\.?$/, isNextItem(line, before) ? ';' : ':')} ${line.plain}`;
  }, '');
  const isLeftOut = (need: number): boolean => !rule.some(({ clause }) => clause === need);
  const isPart = sentence
    .slice(0, -1)
    .filter(isLeadIn)
    .some(({ needs = [], clause = 0 }) => needs.some((need) => need > clause && isLeftOut(need)));
  return isPart ? `${text.replace(/[.,;]$/, '')} (part of a longer list).` : text.replace(/[,;]$/, '.');
}

/** Whom or what a rule is for, where only a heading says so: its case, its country, or the name of its list. */
export function scopeOf(rule: readonly Line[], { label, source }: Excerpt): string | undefined {
  const headings = [source.title, ...splitHeadings(source.section)];
  const [first] = rule;
  const isBareItem = rule.length === 1 && first?.kind === 'item' && isLeadIn(first);
  const scope =
    label ?? headings.findLast((heading) => regionsInText(heading).length) ?? (isBareItem ? headings.at(-1) : '');
  return scope && !rule.some(({ plain }) => plain.includes(scope)) ? scope : undefined;
}

/** A footnote's mark must not pass for a citation. */
const citing = (number: number, text: string): Claim => ({
  text: text.replace(/\[(\d+)\]/g, '($1)'),
  sources: [number],
});

/** A footnote may be quoted from another section. */
function notesElsewhere(rule: readonly Line[], { source }: Excerpt, quoted: readonly NumberedExcerpt[]): Claim[] {
  const needs = rule.flatMap((line) => line.needs ?? []);
  return quoted
    .filter(({ excerpt }) => excerpt.source.file === source.file && excerpt.source.section !== source.section)
    .flatMap(({ number, excerpt }) =>
      excerpt.lines.filter(({ clause }) => needs.includes(clause ?? -1)).map(({ plain }) => citing(number, plain)),
    );
}

/** `quoted` is all that the answer quotes, and not only what the model read. */
export function sentencesOf(
  rule: readonly Line[],
  { number, excerpt }: NumberedExcerpt,
  quoted: readonly NumberedExcerpt[],
): Claim[] {
  const texts = inSentences(rule).map((sentence) => textOf(sentence, rule));
  return [...texts.map((text) => citing(number, text)), ...notesElsewhere(rule, excerpt, quoted)];
}
