// Finds the whole list that a question asks for: items, rows, steps, or the headings of a run of sections.
import { clauseOf } from '../../documents/clause-at.ts';
import { joinHeadings } from '../../documents/heading-path.ts';
import type { Document, Section } from '../../documents/types.ts';
import type { Choice } from '../../ranking/types.ts';
import type { Part } from '../plan/plan.ts';
import type { Excerpt, Line } from '../types.ts';
import { groupOf, introducedBy } from './dependencies.ts';
import { sourceOf } from './excerpt.ts';

/** A second item this likely, relative to the leader, shows that the list is the answer and not just its place. */
const SECOND_ITEM_SHARE = 0.2;

const isOutright = ({ label, places }: Part): boolean => places.length > 0 || /^(?:list|name) /i.test(label);

/** The items or rows to quote with the leader, if a list is what answers. */
export function listAround(part: Part, leader: Choice, likely: readonly Choice[]): number[] {
  const { document, index } = leader;
  const { group, block, section } = clauseOf(leader);
  if (group === undefined) {
    const next = document.clauses.findIndex((clause, at) => at > index && clause.group !== undefined);
    const follows = isOutright(part) && document.clauses[next]?.section === section;
    return follows ? groupOf(document, next) : introducedBy(document, index);
  }
  const members = groupOf(document, index);
  const isProcedure = /^how\b/i.test(part.label) && /^\d/.test(document.clauses[members[0] ?? 0]?.marker ?? '');
  const hasSecondItem = likely.some(
    (choice) =>
      choice.document === document &&
      members.includes(choice.index) &&
      clauseOf(choice).block !== block &&
      choice.share >= SECOND_ITEM_SHARE * leader.share,
  );
  return isOutright(part) || isProcedure || hasSecondItem ? members : [];
}

function headingsUnder({ sections, text }: Document, path: readonly string[]): Line[] {
  const isChild = ({ headings }: Section): boolean =>
    headings.length === path.length + 1 && path.every((heading, level) => heading === headings[level]);
  return sections.filter(isChild).flatMap(({ headings, headingSpans }, position): Line[] => {
    const [span, plain] = [headingSpans.at(-1), headings.at(-1) ?? ''];
    if (!span) return [];
    const role = position ? 'support' : 'answer';
    const quote = text.slice(span.start, span.end);
    return [{ ...span, role, kind: 'item', marker: '-', quote, plain, continues: false, depth: 1 }];
  });
}

/** The headings under the place that was named, or else under the leader's, when a list was asked for outright. */
export function outlineFor(part: Part, leader: Choice): Excerpt | undefined {
  if (!isOutright(part)) return undefined;
  const { document } = leader;
  const named = part.places.find((place) => place.document.file === document.file)?.sections[0];
  const path = document.sections[named ?? clauseOf(leader).section]?.headings ?? [];
  const lines = headingsUnder(document, path);
  const [first, second] = lines;
  if (!first || !second) return undefined;
  const source = { ...sourceOf(document, { ...clauseOf(leader), start: first.start }), section: joinHeadings(path) };
  return { source, label: null, lines };
}
