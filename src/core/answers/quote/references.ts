// A clause may leave its substance to another place in the document: a numbered section, or a defined term.
import { clauseOf, type ClauseAt } from '../../documents/clause-at.ts';
import { holdsFigure } from '../../english/cues.ts';

const SECTION = /(?:\b(?:section|clause|paragraph|article) |§ ?)(\d+(?:\.\d+)*)(?![\d.]*\)? of (?!this)|\(\w\))/gi;
const OPENING_NUMBER = /^(?:section |article |§ ?)?(\d+(?:\.\d+)*)/i;
const DEFINITION =
  /^(?:[\d.]+ )?(?:The |An? )?["“']?(\p{Lu}[\p{L} -]{2,40}?)["”']?(?: (?:means|shall mean|is defined as)\b|:)/u;
/** A longer section is a subject of its own, which the reader can open. */
const MAX_CLAUSES = 3;

function numbered({ document, index }: ClauseAt, number: string): number[] {
  const { clauses, sections } = document;
  const bears = (text = ''): boolean => OPENING_NUMBER.exec(text)?.[1] === number;
  const section = sections.findIndex(({ headings }) => bears(headings.at(-1)));
  const block = section < 0 && number.includes('.') ? clauses.find(({ plain }) => bears(plain))?.block : undefined;
  const members = clauses.flatMap((clause, at) => (clause.section === section || clause.block === block ? [at] : []));
  if (members.includes(index)) return [];
  const withFigures = members.filter((at) => holdsFigure(clauses[at]?.plain ?? ''));
  return [members, withFigures].find(({ length }) => length <= MAX_CLAUSES) ?? [];
}

/** Contracts define every other noun, so only a definition that supplies the figure which the clause lacks comes along. */
function definitions(at: ClauseAt): number[] {
  const { plain } = clauseOf(at);
  if (holdsFigure(plain)) return [];
  return at.document.clauses.flatMap((clause, index) => {
    const term = DEFINITION.exec(clause.plain)?.[1];
    const isDefinition =
      term &&
      (!clause.plain.includes(`${term}:`) ||
        /definition|glossary/i.test(at.document.sections[clause.section]?.headings.join() ?? ''));
    return isDefinition && index !== at.index && plain.includes(term) && holdsFigure(clause.plain) ? [index] : [];
  });
}

export function referredToBy(at: ClauseAt): ClauseAt[] {
  const sections = [...clauseOf(at).plain.matchAll(SECTION)].flatMap(([, number = '']) => numbered(at, number));
  return [...sections, ...definitions(at)].slice(0, MAX_CLAUSES).map((index) => ({ document: at.document, index }));
}
