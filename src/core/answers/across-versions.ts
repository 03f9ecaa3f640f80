// What an answer must say of other versions and policies: a change to come, a doubt, or a disagreement.
import { disagreementsWith } from '../audit/disagreements.ts';
import type { Choice } from '../ranking/types.ts';
import { caveatsOn, policiesOutOfForce } from '../versions/caveats.ts';
import type { VersionChoice } from '../versions/choice.ts';
import { differences, type Difference } from '../versions/differences.ts';
import type { Versions } from '../versions/versions.ts';
import { neighboursOf } from './quote/dependencies.ts';
import { excerptOf } from './quote/excerpt.ts';
import type { Answer, Conflict, Excerpt, Line } from './types.ts';

const MESSAGES = {
  versions: 'These versions disagree, and nothing says which is in force.',
  changed: 'The rule changed during the time that you named.',
  policies: 'These policies are both in force, and give different figures.',
  outOfForce: 'Not covered: no policy in force answers this.',
};

/** Keeps each policy's best version, so that another one's wording is never mistaken for a further rule. */
export function ofOneVersion<Ranked extends Pick<Choice, 'document'>>(
  choices: readonly Ranked[],
  versions: Versions,
): Ranked[] {
  const best = new Map<unknown, string>();
  return choices.filter(({ document: { file } }) => {
    const policy = versions.versionsOf(file);
    if (!best.has(policy)) best.set(policy, file);
    return best.get(policy) === file;
  });
}

function differencesAt(file: string, { clause, role }: Line, versions: Versions, choice: VersionChoice): Difference[] {
  const cited = versions.get(file);
  return !cited || role === 'context' || clause === undefined ? [] : differences(cited, clause, choice.others(file));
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
  if (relation === 'expired') return [`A version that seems later ${change} this, and has since ended: ${file}.`];
  return clause === null ? [`Another version, which may be the one in force, does not say this: ${file}.`] : [];
}

/** The excerpts of other policies that give another figure in place of this one's answer. */
function contradictionsOf({ source, lines }: Excerpt, question: string, answer: Answer, versions: Versions): Excerpt[] {
  return lines
    .filter(({ role }) => role === 'answer')
    .slice(0, 1)
    .flatMap(({ start }) => disagreementsWith({ file: source.file, start }, question, answer.passages, versions))
    .map(({ document, clause }) => excerptOf(document, [clause], clause));
}

const overlap = (a: Excerpt, b: Excerpt): boolean =>
  a.source.file === b.source.file &&
  a.lines.some(({ start, role }) => role !== 'context' && b.lines.some((line) => line.start === start));

/** Gives each citation its corrected date, sets a rival's words beside it, and notes the doubts and changes to come. */
export function acrossVersions(
  answer: Answer,
  versions: Versions,
  choice: VersionChoice,
  unreadFiles: readonly string[] = [],
): Answer {
  const dated = (excerpt: Excerpt): Excerpt => {
    const effectiveDate = versions.get(excerpt.source.file)?.effectiveDate ?? null;
    return { ...excerpt, source: { ...excerpt.source, effectiveDate } };
  };
  const conflicts: Conflict[] = [];
  const notes = new Set<string>();
  let { message } = answer;
  const withRivals = (whole: Excerpt, question: string): Excerpt[] => {
    const { file } = whole.source;
    const byLine = new Map(whole.lines.map((line) => [line, differencesAt(file, line, versions, choice)]));
    const differencesOf = (line: Line): Difference[] => byLine.get(line) ?? [];
    const excerpt = withoutDisputedExtras(whole, differencesOf);
    if (excerpt.lines.every(({ role }) => role === 'context')) return [];
    const found = excerpt.lines
      .toSorted((a, b) => Number(b.role === 'answer') - Number(a.role === 'answer'))
      .flatMap(differencesOf);
    for (const note of [...caveatsOn(file, versions, choice, unreadFiles), ...found.flatMap(notesOn)]) notes.add(note);
    const rivals = rivalsOf(found);
    const sides = [excerpt, ...rivals, ...contradictionsOf(excerpt, question, answer, versions)].map(dated);
    if (sides.length === 1) return sides;
    const dates = new Set(sides.flatMap(({ source }) => source.effectiveDate ?? []));
    message =
      MESSAGES[!rivals.length ? 'policies' : choice.time && dates.size === sides.length ? 'changed' : 'versions'];
    const excerpts = sides.map((side) => ({ ...side, label: `According to ${side.source.file}` }));
    conflicts.push({ excerpts, ...(!rivals.length && { isBetweenPolicies: true }) });
    return excerpts;
  };
  const parts = answer.parts.map((part) => {
    const excerpts: Excerpt[] = [];
    for (const excerpt of part.excerpts) {
      const isShown = conflicts.some(({ excerpts: sides }) =>
        sides.some((side) => excerpts.includes(side) && overlap(excerpt, side)),
      );
      if (!isShown) excerpts.push(...withRivals(excerpt, part.question));
    }
    return { ...part, excerpts };
  });

  const wasSearched = answer.reason !== 'greeting' && !answer.catalogue.length;
  const ended = wasSearched ? policiesOutOfForce(answer.question, answer.status === 'answered', versions, choice) : [];
  return {
    ...answer,
    message: ended.length && answer.reason === 'nothing-related' ? MESSAGES.outOfForce : message,
    help: answer.help && { ...answer.help, excerpts: answer.help.excerpts.map(dated) },
    parts,
    closest: answer.closest.map(dated),
    notes: [...ended, ...answer.notes, ...notes],
    conflicts,
  };
}
