// The clauses that must stand beside a quoted one, so that cutting it out does not change its meaning.
import { leadsOf } from '../../documents/chunks.ts';
import { paragraphOf } from '../../documents/clause-at.ts';
import { introduces } from '../../documents/clauses.ts';
import { notesOf } from '../../documents/notes.ts';
import type { Clause, Document } from '../../documents/types.ts';
import { holdsFigure, isQuestion } from '../../english/cues.ts';
import { makesException } from '../../english/exceptions.ts';
import { termsOf } from '../../english/words.ts';

const CONDITION = /\b(?:expires?|lapses?|forfeit\w*|only (?:if|when|after|once)|capped|subject to|pro-?rated)\b/i;
const LOOKS_BACK =
  /^\W*(?:however|but|otherwise|instead|if so|if not|in (?:that|this|these|such) cases?|after that|beyond that|this(?! (?:policy|agreement|document|section|standard|procedure|page))|that|these(?! terms)|those|it(?! is)|they|such|then)\b/i;
/** Further into a sentence: "are exempt from this step", "the value on that date". */
const POINTS_BACK =
  /\b(?:this|these|such|(?:on|at|by|after|from|of|for|during|in|to|within|outside|beyond|over|under) (?:that|those)) (?!(?:\w+ ){0,3}(?:polic|agreement|document|section|standard|procedure|page|handbook|code|terms)|as\b|is\b|are\b|who\b)[a-z]/;
const LIMITING_HEADING =
  /\b(?:not|no|never|don['’]?ts?|cannot|can['’]t|only|ok|okay|do['’]?s|prohibit\w*|forbid\w*|banned|permitted|allowed|(?:un)?acceptable|(?:in)?eligible|exclu\w+|except\w*|exempt\w*|restrict\w*|avoid|non-?\w+able)\b/i;
/** The sentence after such a reply gives its reason. */
const BARE_REPLY = /^(?:A[:.] )?(?:yes|no|nope)\b/i;

/** Such a heading is a statement in its own right: "Final interview, 2 hours", "We never sell your data." */
const TELLING_HEADING = /\d ?(?:%|minute|hour|day|week|month|year)|[$€£]\d|^\W*[a-z]+(?: \S+){4,}[.!]$/i;

/** The headings above a clause that forbid, permit, limit or add to it, as indexes into its section's path. */
export function limitingHeadings(document: Document, { section }: Clause): number[] {
  const headings = document.sections[section]?.headings ?? [];
  return headings.flatMap((heading, level) => {
    const isLeadIn =
      level === headings.length - 1 && (heading.endsWith(':') || TELLING_HEADING.test(heading) || isQuestion(heading));
    return isLeadIn || LIMITING_HEADING.test(heading) ? [level] : [];
  });
}

/** What a clause is not whole without: its lead-ins, its table's header, a parent item's figure, an FAQ's question. */
export function leadInsOf(document: Document, index: number): number[] {
  const { clauses } = document;
  const leads = leadsOf(clauses, index).flatMap((lead) => {
    const clause = clauses[lead] as Clause;
    const parent = clause.kind === 'item' ? paragraphOf(document, lead) : [];
    return [...parent.filter((at) => holdsFigure(clauses[at]?.plain ?? '')), ...(introduces(clause) ? [lead] : [])];
  });
  const [first = index] = paragraphOf(document, index);
  const question = [index - 1, first - 1].find(
    (at) => clauses[at]?.section === clauses[index]?.section && isQuestion(clauses[at]?.plain ?? ''),
  );
  return question === undefined || isQuestion(clauses[index]?.plain ?? '') ? leads : [...leads, question];
}

/** Whether the next sentence of a paragraph sets a condition on the same thing. */
function isConditionOn(clause: Clause, next: Clause): boolean {
  const terms = termsOf(clause.plain);
  return (
    CONDITION.test(next.plain) &&
    termsOf(next.plain)
      .slice(0, 3)
      .some((term) => terms.includes(term))
  );
}

/** The sentence that a clause refers back to, and the conditions and exceptions that follow it. */
export function neighboursOf({ clauses }: Document, index: number): number[] {
  const clause = clauses[index] as Clause;
  const neighbours: number[] = [];
  if (clauses[index - 1]?.block === clause.block && (LOOKS_BACK.test(clause.plain) || POINTS_BACK.test(clause.plain)))
    neighbours.push(index - 1);
  for (let at = index + 1; ; at++) {
    const next = clauses[at];
    const follows = next?.section === clause.section && (next.block === clause.block || next.kind === 'sentence');
    const completes =
      at === index + 1 &&
      next?.block === clause.block &&
      (BARE_REPLY.test(clause.plain) || next.plain.startsWith('(') || isConditionOn(clause, next));
    if (!follows || !(completes || makesException(next.plain))) break;
    neighbours.push(at);
  }
  const afterGroup = clause.group === undefined ? -1 : clauses.findLastIndex(({ group }) => group === clause.group) + 1;
  const closing = clauses[afterGroup];
  if (closing?.section === clause.section && makesException(closing.plain)) neighbours.push(afterGroup);
  return neighbours;
}

/** Everything that hangs from a lead-in: its whole list, table or paragraph. */
export function introducedBy({ clauses }: Document, index: number): number[] {
  const lead = clauses[index] as Clause;
  if (!introduces(lead)) return [];
  const members: number[] = [];
  for (let at = index + 1; clauses[at]?.section === lead.section; at++) {
    if (leadsOf(clauses, at).includes(index)) members.push(at);
  }
  return members;
}

/** All that a clause needs beside it. */
export function needsOf(document: Document, index: number): number[] {
  return [leadInsOf, neighboursOf, introducedBy, notesOf].flatMap((find) => find(document, index));
}

/** Every item or row of the list or table that a clause stands in. */
export function groupOf(document: Document, index: number): number[] {
  const { group, section } = document.clauses[index] as Clause;
  if (group === undefined) return [];
  const members = document.clauses.flatMap((clause, at) =>
    clause.group === group && clause.section === section ? [at] : [],
  );
  return members.flatMap((member) => [member, ...introducedBy(document, member)]);
}
