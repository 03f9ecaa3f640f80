// What an answer must say of its policies' other versions: a change to come, or a disagreement that nothing settles.
import { differences, type Difference } from '../versions/differences.ts';
import type { Versions } from '../versions/versions.ts';
import type { Choice } from './compose/choices.ts';
import { neighboursOf } from './compose/company.ts';
import { excerptOf } from './compose/excerpt.ts';
import type { Answer, Conflict, Excerpt, Line } from './types.ts';

const CONFLICT_MESSAGE = 'These versions disagree, and nothing says which is in force.';

/** Keeps each policy's best version, so that another one's wording is never mistaken for a further rule. */
export function ofOneVersion(choices: readonly Choice[], versions: Versions, day: string): Choice[] {
  const outranked = new Set<string>();
  return choices.filter(({ document }) => {
    if (outranked.has(document.file)) return false;
    for (const other of versions.others(document.file, day)) outranked.add(other.document.file);
    return true;
  });
}

function differencesAt(file: string, { start, role }: Line, versions: Versions, day: string): Difference[] {
  const clause = versions.get(file)?.clauses.findIndex((candidate) => candidate.start === start) ?? -1;
  return role === 'context' || clause < 0 ? [] : differences(versions, file, clause, day);
}

type Rival = Difference & { clause: number };
const isRival = (other: Difference): other is Rival => other.relation === 'unordered' && other.clause !== null;

/**
 * Where versions agree on the answer, a disputed sentence that only adds to it is left out, so as not
 * to cast doubt on the answer. A disputed item or row stays, since its list must be whole.
 */
function withoutDisputedExtras(excerpt: Excerpt, differencesOf: (line: Line) => Difference[]): Excerpt {
  const isDisputed = (line: Line): boolean => differencesOf(line).some(isRival);
  if (excerpt.lines.some((line) => line.role === 'answer' && isDisputed(line))) return excerpt;
  const isInList = excerpt.lines.filter(({ marker, cells }) => marker ?? cells).length > 1;
  return isInList ? excerpt : { ...excerpt, lines: excerpt.lines.filter((line) => !isDisputed(line)) };
}

/** What each version that cannot be ordered says in place of a quote. */
function rivalsOf(found: readonly Difference[]): Excerpt[] {
  const rivals = found.filter(isRival);
  return [...new Set(rivals.map(({ document }) => document))].map((document) => {
    const [first = 0, ...others] = rivals.filter((rival) => rival.document === document).map(({ clause }) => clause);
    const isNearFirst = (index: number): boolean =>
      document.clauses[index]?.section === document.clauses[first]?.section;
    return excerptOf(document, [first, ...neighboursOf(document, first), ...others.filter(isNearFirst)], first);
  });
}

function notesOn({ relation, document, clause }: Difference): string[] {
  const { file, effectiveDate } = document;
  const change = clause === null ? 'drops' : 'changes';
  if (relation === 'future')
    return [`A later version ${change} this${effectiveDate ? ` from ${effectiveDate}` : ''}: ${file}.`];
  if (relation === 'expired') return [`A later version, which has expired, ${change} this: ${file}.`];
  return clause === null ? [`Another version, which may be the one in force, does not say this: ${file}.`] : [];
}

/** Gives each citation its corrected date, sets a rival version's words beside it, and notes the changes to come. */
export function acrossVersions(answer: Answer, versions: Versions, day: string): Answer {
  const dated = (excerpt: Excerpt): Excerpt => {
    const effectiveDate = versions.get(excerpt.source.file)?.effectiveDate ?? null;
    return { ...excerpt, source: { ...excerpt.source, effectiveDate } };
  };
  const conflicts: Conflict[] = [];
  const notes = new Set(answer.notes);
  const withRivals = (whole: Excerpt): Excerpt[] => {
    const byLine = new Map(whole.lines.map((line) => [line, differencesAt(whole.source.file, line, versions, day)]));
    const differencesOf = (line: Line): Difference[] => byLine.get(line) ?? [];
    const excerpt = withoutDisputedExtras(whole, differencesOf);
    if (excerpt.lines.every(({ role }) => role === 'context')) return [];
    const found = excerpt.lines
      .toSorted((a, b) => Number(b.role === 'answer') - Number(a.role === 'answer'))
      .flatMap(differencesOf);
    for (const note of found.flatMap(notesOn)) notes.add(note);
    const sides = [dated(excerpt), ...rivalsOf(found)];
    if (sides.length === 1) return sides;
    const excerpts = sides.map((side) => ({ ...side, label: `According to ${side.source.file}` }));
    conflicts.push({ excerpts });
    return excerpts;
  };
  const parts = answer.parts.map((part) => ({ ...part, excerpts: part.excerpts.flatMap(withRivals) }));
  return {
    ...answer,
    message: conflicts.length ? CONFLICT_MESSAGE : answer.message,
    help: answer.help && { ...answer.help, excerpts: answer.help.excerpts.map(dated) },
    parts,
    closest: answer.closest.map(dated),
    notes: [...notes],
    conflicts,
  };
}
