// Turns ranked clauses into the quotes of an answer. The less sure the leader is, the more is shown beside it.
import { clauseOf, isSameClause, paragraphOf, standsAbove, type ClauseAt } from '../../documents/clause-at.ts';
import { asksForFigure, holdsFigure, isCatchAll } from '../../english/cues.ts';
import { isSigned, quantitiesIn } from '../../english/quantities.ts';
import { RERANKER } from '../../models/manifest.ts';
import { isPickedBy, labelOf } from '../../ranking/redirect.ts';
import { shareOf } from '../../ranking/score.ts';
import type { Choice } from '../../ranking/types.ts';
import type { Part } from '../plan/plan.ts';
import type { Excerpt } from '../types.ts';
import { casesOf, isAnotherCase } from './cases.ts';
import { groupOf } from './dependencies.ts';
import { listAround, outlineFor } from './lists.ts';
import { referredToBy } from './references.ts';
import { Selection } from './selection.ts';

/** How much of the page a part may take. The answering clause, and what it needs, are never cut to fit. */
export interface Room {
  words: number;
  /** For lead-ins, headers and the rest of a short section. */
  contextWords: number;
  sections: number;
}

export const ROOMS = {
  whole: { words: 90, contextWords: 118, sections: 3 },
  shared: { words: 56, contextWords: 58, sections: 2 },
  offered: { words: 92, contextWords: 118, sections: 2 },
  bare: { words: 0, contextWords: 0, sections: 1 },
} satisfies Record<string, Room>;

/** Parallel cases are each an answer, so they may run longer. */
const CASES_WORDS = 160;
/** Another case is shown when its chunk answers about as surely as the leader's. */
const CASE_LOGIT_GAP = 1.5;
/** A clause, or the rest of a section, with less of the chance than this is padding. */
const SUPPORT_SHARE = 0.025;
/** Below this share, the leader is not marked as the one that answers. */
const MARKED_SHARE = 0.5;
const MAX_CHOICES = 30;

function addCases(selection: Selection, leader: Choice, others: Choice[]): void {
  const cases = new Set<string>();
  for (const choice of others) {
    const [ours, theirs] = casesOf(leader, choice) ?? [];
    if (!ours || !theirs || cases.has(theirs) || leader.evidence.logit - choice.evidence.logit > CASE_LOGIT_GAP)
      continue;
    if (!selection.add(choice, CASES_WORDS)) continue;
    cases.add(theirs);
    selection.label(leader, ours);
    selection.label(choice, theirs);
  }
  const general = cases.size
    ? others.find((choice) => standsAbove(choice, leader) && choice.evidence.logit > 0)
    : undefined;
  if (general) selection.add(general, CASES_WORDS);
}

function addSupport(selection: Selection, choices: ClauseAt[], room: Room): void {
  for (const choice of choices) {
    const hasPlace = selection.quotesSectionOf(choice) || selection.sectionCount < room.sections;
    if (hasPlace && !selection.repeats(choice)) selection.add(choice, room.words);
  }
}

/** Where what was left out of a quoted section may yet answer, shows the section whole, or as much as fits. */
function addSurroundings(
  selection: Selection,
  choices: Choice[],
  isWanted: (at: ClauseAt) => boolean,
  room: Room,
): void {
  for (const choice of choices) {
    if (!selection.quotesSectionOf(choice)) continue;
    const { document, index } = choice;
    const isNear = (other: ClauseAt): boolean =>
      other.document === document && clauseOf(other).section === clauseOf(choice).section;
    if (shareOf(choices.filter((other) => isNear(other) && !selection.repeats(other))) < SUPPORT_SHARE) continue;
    const section = [...document.clauses.keys()].filter((at) => isNear({ document, index: at }));
    [section, groupOf(document, index), paragraphOf(document, index), [index]]
      .map((span) => span.filter((at) => isWanted({ document, index: at })))
      .some((span) => span.length && selection.surround(choice, span, room.contextWords));
  }
}

const givesFigure = (choice: Choice): boolean => holdsFigure(clauseOf(choice).plain);

function isFigureUnder(leader: Choice, choice: Choice): boolean {
  const isRead = choice.evidence.logit >= RERANKER.likelyAt - CASE_LOGIT_GAP;
  return isRead && standsAbove(leader, choice) && clauseOf(leader).section > 0 && givesFigure(choice);
}

/** A policy's gist is in its figures, where its name is echoed best by the sentences that introduce it. */
function gistOf({ places }: Part, { document }: Choice, others: Choice[]): ClauseAt[] {
  const own = others.filter((choice) => choice.document === document);
  const named = places.find((place) => place.document.file === document.file)?.sections ?? [];
  const index = document.clauses.findIndex(
    ({ section, plain }) => named.includes(section) && quantitiesIn(plain).some(isSigned),
  );
  return [...(index < 0 ? [] : [{ document, index }]), ...own.filter(givesFigure), ...own];
}

/** "How many days off do I get?" picks no row of a table that goes by length of service. */
function isRowLeftOpen(leader: Choice, question: string): boolean {
  return clauseOf(leader).kind === 'row' && !isPickedBy(question, leader);
}

/** The quotes that answer one part of a question. */
export function quotesFor(part: Part, choices: readonly Choice[], room: Room): Excerpt[] {
  const [leader, ...rest] = choices.slice(0, MAX_CHOICES);
  if (!leader) return [];
  const question = `${part.query.context} ${part.query.text}`;
  const selection = new Selection(leader);
  for (const referred of referredToBy(leader)) selection.add(referred);
  if (!room.words) return selection.excerpts();

  // A worked example's figures could be taken for the asker's own.
  const examples = rest.filter(({ features }) => features.isWorkedExample);
  const isWanted = (at: ClauseAt): boolean =>
    !isAnotherCase(at, leader, question) && !examples.some((example) => isSameClause(example, at));
  const others = rest.filter(isWanted);
  const likely = others.filter(({ share }) => share >= SUPPORT_SHARE);
  if (part.shape === 'list') {
    const list = listAround(part, leader, likely);
    const outline = list.length ? undefined : outlineFor(part, leader);
    if (outline) return [outline];
    if (list.length) selection.surround(leader, list, Infinity);
  }
  const isOpen = isRowLeftOpen(leader, question);
  if (isOpen) selection.surround(leader, groupOf(leader.document, leader.index), room.contextWords);
  // A section's opening often leaves the figure to its subsections, one for each case.
  const specific = asksForFigure(part.query.text) && others.find((choice) => isFigureUnder(leader, choice));
  if (specific && selection.add(specific, CASES_WORDS)) addCases(selection, specific, others);
  else if (part.shape !== 'overview') addCases(selection, leader, likely);
  addSupport(selection, part.shape === 'overview' ? gistOf(part, leader, others) : likely, room);
  addSurroundings(selection, [leader, ...others], isWanted, room);

  const isMarked = leader.share >= MARKED_SHARE && !specific && (!isOpen || isCatchAll(labelOf(leader)));
  return selection.excerpts().map((excerpt) => (isMarked ? excerpt : { ...excerpt, isUnmarked: true }));
}
