// The models find the right table or FAQ entry, but which of its lines answers follows from rules that they cannot apply.
import { clauseOf, embeddedClause, isSameClause, type ClauseAt } from '../documents/clause-at.ts';
import { holdsFigure, isCatchAll, isPreamble, isQuestion } from '../english/cues.ts';
import { forbids } from '../english/exceptions.ts';
import { fitsQuestion } from '../english/ranges.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import { phrasesOf } from './features.ts';
import type { Choice, Inquiry } from './types.ts';

/** Choices past this hold too little of the chance to matter. */
const MAX_REDIRECTED = 12;
/** An exception with less of the chance than this is about something else. */
const EXCEPTION_SHARE = 0.05;

const byShare = (a: Choice, b: Choice): number => b.share - a.share;

function siblingsOf(at: ClauseAt): ClauseAt[] {
  const { document } = at;
  const { group } = clauseOf(at);
  if (group === undefined) return [];
  return document.clauses.flatMap((clause, index) =>
    clause.group === group && clause.kind !== 'header' ? [{ document, index }] : [],
  );
}

/** What a row or item is for: its first cell, or the words before its colon. */
export function labelOf(at: ClauseAt): string {
  const { cells, plain } = clauseOf(at);
  return cells?.[0] ?? /^([^:]{1,40}):/.exec(plain)?.[1] ?? '';
}

function isNamedIn(question: string, row: ClauseAt, rows: readonly ClauseAt[]): boolean {
  const asked = termsOf(question);
  const tellsApart = (term: string): boolean => !rows.every((other) => termsOf(labelOf(other)).includes(term));
  const words = wordsOf(labelOf(row));
  const initials = words.length > 1 && words.map((word) => word[0]).join('');
  return (
    termsOf(labelOf(row)).some((term) => asked.includes(term) && tellsApart(term)) ||
    asked.some((term) => initials && term.startsWith(initials) && term.length <= initials.length + 1)
  );
}

/** Whether the question picks this row or item from among its siblings, by its label or by a number in its range. */
export function isPickedBy(question: string, at: ClauseAt): boolean {
  return fitsQuestion(clauseOf(at).plain, question) ?? isNamedIn(question, at, siblingsOf(at));
}

function rowInRange(at: ClauseAt, question: string): ClauseAt | undefined {
  if (fitsQuestion(clauseOf(at).plain, question) !== false) return undefined;
  const [fitting, another] = siblingsOf(at).filter((row) => fitsQuestion(clauseOf(row).plain, question));
  return another ? undefined : fitting;
}

/** A case that a table does not list falls under its "Any other" row. */
function catchAllRow(at: ClauseAt, question: string): ClauseAt | undefined {
  const rows = labelOf(at) ? siblingsOf(at) : [];
  const catchAll = rows.find((row) => isCatchAll(labelOf(row)));
  return rows.some((row) => row !== catchAll && isNamedIn(question, row, rows)) ? undefined : catchAll;
}

function replyTo(at: ClauseAt): ClauseAt | undefined {
  const { document, index } = at;
  const [clause, next] = [clauseOf(at), document.clauses[index + 1]];
  const isReply = isQuestion(clause.plain) && next?.section === clause.section && !isQuestion(next.plain);
  return isReply ? { document, index: index + 1 } : undefined;
}

/** Whoever names a topic wants its rule, though the sentence that says why there is one echoes the name best. */
function ruleAfter(at: ClauseAt, choices: readonly Choice[]): ClauseAt | undefined {
  const isReason = (one: ClauseAt): boolean => isPreamble(clauseOf(one).plain) && !holdsFigure(clauseOf(one).plain);
  if (!isReason(at)) return undefined;
  const rule = choices.find(
    (other) => other.document === at.document && clauseOf(other).section === clauseOf(at).section && !isReason(other),
  );
  return rule && { document: rule.document, index: rule.index };
}

/**
 * "Parking is reimbursed" reads as a reply to "Are parking tickets reimbursed?", and is the wrong one if they are ruled
 * out by name. Such a clause changes places with the leader, which is still shown after it.
 */
function withNamedExceptionFirst(choices: Choice[], question: string): Choice[] {
  const [leader, ...rest] = choices;
  if (!leader || forbids(embeddedClause(leader))) return choices;
  const general = termsOf(embeddedClause(leader));
  const narrower = phrasesOf(termsOf(question)).filter(
    (phrase) => phrase.split(' ').filter((term) => general.includes(term)).length === 1,
  );
  const exception = rest.find(
    (choice) =>
      choice.share >= EXCEPTION_SHARE &&
      forbids(embeddedClause(choice)) &&
      phrasesOf(termsOf(clauseOf(choice).plain)).some((phrase) => narrower.includes(phrase)),
  );
  if (!exception) return choices;
  return [
    { ...exception, share: leader.share },
    ...choices
      .filter((choice) => choice !== exception)
      .map((choice) => (choice === leader ? { ...choice, share: exception.share } : choice))
      .sort(byShare),
  ];
}

/** Hands each choice's share to the line that answers in its place, if one does. */
export function redirected(choices: readonly Choice[], { query: { text }, isTopic }: Inquiry): Choice[] {
  const targetOf = (at: ClauseAt): ClauseAt | undefined =>
    rowInRange(at, text) ?? catchAllRow(at, text) ?? replyTo(at) ?? (isTopic ? ruleAfter(at, choices) : undefined);
  const merged: Choice[] = [];
  choices.forEach((choice, place) => {
    const target = place < MAX_REDIRECTED && targetOf(choice);
    const moved = { ...choice, ...target };
    const earlier = merged.find((other) => isSameClause(other, moved));
    if (earlier) earlier.share += moved.share;
    else merged.push(moved);
  });
  return withNamedExceptionFirst(merged.sort(byShare), text);
}
