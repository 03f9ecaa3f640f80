// Takes one rule out of a quote, with all that limits it, as sentences that stand on their own.
import type { Excerpt, Line } from '../answers/types.ts';
import { introduces } from '../documents/clauses.ts';
import { joinHeadings, splitHeadings } from '../documents/heading-path.ts';
import { holdsFigure, statesRule } from '../english/cues.ts';
import { forbids } from '../english/exceptions.ts';
import { regionsInText } from '../english/regions.ts';
import { headingOf, type NumberedExcerpt } from './numbered-excerpts.ts';
import type { Claim } from './sentences.ts';

const mayLimit = (sentence: string): boolean => [statesRule, forbids, holdsFigure].some((cue) => cue(sentence));

/** The quoted sentences of each paragraph or list item. */
function paragraphsOf(lines: readonly Line[]): Map<Line, Line[]> {
  const paragraphs = new Map<Line, Line[]>();
  let paragraph: Line[] = [];
  for (const line of lines) {
    if (!line.continues) paragraph = [];
    paragraph.push(line);
    paragraphs.set(line, paragraph);
  }
  return paragraphs;
}

/**
 * A line with the rest of its quoted paragraph, since its conditions mostly stand there, and all that these need in turn.
 * A rule or a figure in another paragraph comes along if it was quoted for its bearing on the question. Items that
 * only fill out a list are left to the quote.
 */
export function ruleAround(line: Line, { lines }: Excerpt): Line[] {
  const paragraphs = paragraphsOf(lines);
  const byClause = new Map(lines.map((one) => [one.clause, one]));
  const bearing = lines.filter(({ kind, role, plain }) => kind === 'sentence' && role !== 'context' && mayLimit(plain));
  const taken = new Set([line, ...bearing]);
  for (const one of taken) {
    const isPadding = ({ role, depth }: Line): boolean => one !== line && role === 'context' && depth > one.depth;
    const needed = (one.needs ?? []).flatMap((need) => byClause.get(need) ?? []).filter((other) => !isPadding(other));
    for (const other of [...needed, ...(paragraphs.get(one) ?? [])]) taken.add(other);
  }
  return lines.filter((one) => taken.has(one) || one.kind === 'heading');
}

const isLeadIn = ({ kind, plain }: Line): boolean => kind === 'heading' || introduces({ kind, plain });

/** "See the rates below." counts as a lead-in too, and yet is a whole sentence unless its list follows. */
const hangsFrom = (line: Line, before: Line): boolean =>
  isLeadIn(before) && (before.kind === 'heading' || !/[.!]$/.test(before.plain) || line.depth > before.depth);

/** A heading or a lead-in makes one sentence with its items. */
function inSentences(rule: readonly Line[]): Line[][] {
  const sentences: Line[][] = [];
  rule.forEach((line, at) => {
    const before = rule[at - 1];
    if (before && (isNextItem(line, before) || hangsFrom(line, before))) sentences.at(-1)?.push(line);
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

/** A line of a rule, under whatever it hangs from. */
export function sentenceAround(line: Line, rule: readonly Line[]): string {
  const sentence = inSentences(rule).find((lines) => lines.includes(line)) ?? [];
  const above = sentence.filter(({ kind, depth }) => kind === 'heading' || depth < line.depth);
  return [...above, line].map(({ plain }) => plain).join(' ');
}

/**
 * Often only a heading says whom or what a rule is for: its country, its kind of leave. This is the title and the nearest
 * heading, with any between them that names a place.
 */
export function scopeOf(rule: readonly Line[], excerpt: Excerpt): string {
  const headings = [...new Set(splitHeadings(headingOf(excerpt)))];
  const unsaid = headings.filter((heading, at) => !at || !rule.some(({ plain }) => plain === heading));
  const kept = unsaid.filter((heading, at) => !at || at === unsaid.length - 1 || regionsInText(heading).length);
  return asProse(joinHeadings(kept)).replace(/[.:]$/, '');
}

/** A footnote's mark must not pass for a citation. */
const asProse = (text: string): string => text.replace(/\[(\d+)\]/g, '($1)');
const citing = (number: number, text: string): Claim => ({ text: asProse(text), sources: [number] });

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
