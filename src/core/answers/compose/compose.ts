import type { Part } from '../plan/plan.ts';
import type { Excerpt } from '../types.ts';
import { casesOf, isAnotherCase, isGeneralRule } from './cases.ts';
import type { Choice } from './choices.ts';
import { rulesFirst } from './gist.ts';
import { listAround, outlineFor } from './lists.ts';
import { Selection } from './selection.ts';

/** Supporting clauses stop here. The answering clause, and what it needs, are never cut to fit. */
const MAX_WORDS = { fact: 92, part: 72, overview: 96, cases: 180, closest: 92 };
/** A clause less likely than this, relative to the leader, is padding. */
const SUPPORT_SHARE = 0.04;
/** Another case is shown when its chunk answers about as surely as the leader's. */
const CASE_LOGIT_GAP = 1.5;
const MAX_CHOICES = 30;
const MAX_CLOSEST = { clauses: 5, sections: 3 };

function addCases(selection: Selection, leader: Choice, others: Choice[]): void {
  const cases = new Set<string>();
  for (const choice of others) {
    const [ours, theirs] = casesOf(leader, choice) ?? [];
    if (!ours || !theirs || cases.has(theirs) || leader.evidence.logit - choice.evidence.logit > CASE_LOGIT_GAP)
      continue;
    if (!selection.add(choice, MAX_WORDS.cases)) continue;
    cases.add(theirs);
    selection.label(leader, ours);
    selection.label(choice, theirs);
  }
  const general = cases.size
    ? others.find((choice) => isGeneralRule(choice, leader) && choice.evidence.logit > 0)
    : undefined;
  if (general) selection.add(general, MAX_WORDS.cases);
}

function addSupport(selection: Selection, choices: Choice[], maxWords: number): void {
  for (const choice of choices) if (!selection.repeats(choice)) selection.add(choice, maxWords);
}

/** The quotes that answer one part of a question. */
export function composeAnswer(
  part: Part,
  choices: readonly Choice[],
  options: { isOnlyPart: boolean; withSupport: boolean },
): Excerpt[] {
  const question = part.query.text;
  const ranked = choices.slice(0, MAX_CHOICES);
  const [leader, ...rest] = part.isTopic && part.shape !== 'list' ? rulesFirst(ranked) : ranked;
  if (!leader) return [];
  const selection = new Selection(leader);
  if (!options.withSupport) return selection.excerpts();
  const others = rest.filter((choice) => !isAnotherCase(choice, leader, `${part.query.context} ${question}`));

  if (part.shape === 'overview') {
    addSupport(
      selection,
      others.filter(({ document }) => document === leader.document),
      MAX_WORDS.overview,
    );
    return selection.excerpts().sort((a, b) => (a.lines.at(-1)?.start ?? 0) - (b.lines.at(-1)?.start ?? 0));
  }
  const likely = others.filter(({ share }) => share >= SUPPORT_SHARE * leader.share);
  if (part.shape === 'list') {
    const list = listAround(part, leader, likely);
    const outline = list.length ? undefined : outlineFor(part, leader);
    if (outline) return [outline];
    selection.add(leader, Infinity, list);
  }
  addCases(selection, leader, likely);
  addSupport(selection, likely, options.isOnlyPart ? MAX_WORDS.fact : MAX_WORDS.part);
  return selection.excerpts();
}

/** The clauses that come nearest to answering, to show under a refusal. */
export function composeClosest(choices: readonly Choice[]): Excerpt[] {
  const [leader, ...others] = choices.slice(0, MAX_CHOICES);
  if (!leader) return [];
  const selection = new Selection(leader);
  for (const choice of others.slice(0, MAX_CLOSEST.clauses - 1))
    if (selection.excerpts().length < MAX_CLOSEST.sections) addSupport(selection, [choice], MAX_WORDS.closest);
  return selection.excerpts();
}
