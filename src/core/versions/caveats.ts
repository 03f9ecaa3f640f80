// What an answer must say when the rule that it quotes, or cannot quote, may not be the one in force.
import type { Document } from '../documents/types.ts';
import { today } from '../english/dates.ts';
import { regionsInName } from '../english/regions.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import type { VersionChoice } from './choice.ts';
import { subjectOf, yearIn, yearNamedBy } from './identity.ts';
import { areForDifferentReaders } from './readers.ts';
import { startsOf } from './standing.ts';
import type { Versions } from './versions.ts';

const MAX_NAMED = 2;
/** The share of a question's terms that one clause, with its headings, must have to be on its subject. */
const MIN_TERMS_FOUND = 2 / 3;

const nameOf = (file: string): string => file.replace(/^.*\/|\.[^./]+$/g, '');

/** What a site, which names no unread file, calls one that looks like a newer version of a document. */
export const unnamedVersionOf = ({ title }: Document): string => `a version of ${title}`;

/** The unread files whose names are this policy's, and do not say that they are older. */
export function newerUnreadFiles(document: Document, unreadFiles: readonly string[]): string[] {
  const subjects = [document.title, nameOf(document.file)].map((name) =>
    subjectOf(name).filter((term) => !/\d/.test(term)),
  );
  const ownYear = startsOf(document)[0]?.slice(0, 4) ?? yearNamedBy(document) ?? '';
  const regionsOf = (file: string): string => regionsInName(wordsOf(file)).join();
  return unreadFiles.filter((file) => {
    if (file === unnamedVersionOf(document)) return true;
    const terms = subjectOf(nameOf(file));
    // One more word is allowed for a mark such as "signed" or "scan".
    const isNamesake = subjects.some(
      (subject) =>
        subject.length && subject.every((term) => terms.includes(term)) && terms.length <= subject.length + 1,
    );
    const isOlder =
      (yearIn(file) ?? ownYear) < ownYear || /(?<![a-z])(?:old|archived?|superseded|drafts?)(?![a-z])/i.test(file);
    return isNamesake && !isOlder && regionsOf(file) === regionsOf(document.file);
  });
}

function doubtsOfDate(document: Document, versions: Versions, { day, time }: VersionChoice): (string | false)[] {
  const { file, possibleExpiryDates: [firstEnd, lastEnd] = [] } = document;
  const [firstStart, lastStart] = startsOf(document);
  const [last, when] = [time?.to ?? day, time?.phrase ?? `on ${day}`];
  const isNamedForIt = yearNamedBy(document) === last.slice(0, 4);
  return [
    !firstStart &&
      last < today() &&
      !isNamedForIt &&
      `${file} has no effective date, so it may not have applied ${when}.`,
    !!firstStart && firstStart > last && `${file} took effect on ${firstStart}, so it may not have applied ${when}.`,
    !!lastStart &&
      lastStart > last &&
      `${file} may not be in force yet: its date could be ${firstStart} or ${lastStart}.`,
    !!firstEnd && firstEnd < last && `${file} may have expired: its last day could be ${firstEnd} or ${lastEnd}.`,
    !!time &&
      !versions.isInForce(file, day) &&
      `${file} is the version for the time that you named (${when}). It is not in force ${day === today() ? 'today' : `on ${day}`}.`,
  ];
}

/** A later file of the same title that could not safely be taken for a version. */
function laterNamesake(document: Document, versions: Versions, { documents }: VersionChoice): Document | undefined {
  const start = startsOf(document).at(-1);
  const [own, answering] = [versions.versionsOf(document.file), new Set(documents)];
  const isKeptApart = (file: string): boolean => versions.corrections[file]?.versionOf === null;
  if (!start || isKeptApart(document.file)) return undefined;
  return versions.namesakes
    .find((namesakes) => namesakes.includes(document))
    ?.find(
      (other) =>
        (startsOf(other)[0] ?? '') > start &&
        answering.has(other) &&
        versions.versionsOf(other.file) !== own &&
        !isKeptApart(other.file) &&
        !areForDifferentReaders(document, other),
    );
}

/** The doubts on whether a quoted file is the rule in force. */
export function caveatsOn(
  file: string,
  versions: Versions,
  choice: VersionChoice,
  unreadFiles: readonly string[] = [],
): string[] {
  const document = versions.get(file);
  if (!document) return [];
  const later = laterNamesake(document, versions, choice);
  const unread = newerUnreadFiles(document, unreadFiles).slice(0, MAX_NAMED);
  return [
    ...doubtsOfDate(document, versions, choice),
    later &&
      `A later file has the same title, and may replace this one: ${later.file}, effective ${startsOf(later)[0]}.`,
    unread.length > 0 && `A file that looks like a newer version could not be read: ${unread.join('; ')}.`,
  ].filter((caveat) => typeof caveat === 'string');
}

const clauseTerms = new WeakMap<Document['clauses'], Set<string>[]>();

function hasClauseOn(asked: readonly string[], { title, sections, clauses }: Document): boolean {
  const all =
    clauseTerms.get(clauses) ??
    clauses.map(
      ({ plain, section }) => new Set(termsOf([title, ...(sections[section]?.headings ?? []), plain].join(' '))),
    );
  clauseTerms.set(clauses, all);
  const needed = Math.max(Math.min(asked.length, 2), MIN_TERMS_FOUND * asked.length);
  return asked.length > 0 && all.some((terms) => asked.filter((term) => terms.has(term)).length >= needed);
}

/** Why a policy with no version in force is not quoted. Beside an answer, its whole title must be in the question. */
function absenceOf(group: readonly Document[], { asked, isAnswered, versions, day }: Search): string[] {
  const standingOf = ({ file }: Document): string | undefined => versions.standing(file, day);
  const ended = group.findLast((version) => standingOf(version) === 'expired');
  const document = ended ?? group.find((version) => standingOf(version) === 'future');
  if (!document) return [];
  const { title, file, expiryDate } = document;
  const subject = subjectOf(title);
  const share = subject.filter((term) => asked.includes(term)).length / subject.length;
  const isTold = (version: Document): boolean => standingOf(version) !== 'draft' && hasClauseOn(asked, version);
  if (share !== 1 && (isAnswered || !(share >= 0.5 || group.some(isTold)))) return [];
  const end = expiryDate && expiryDate < day ? `expired on ${expiryDate}` : 'was withdrawn or has expired';
  const what = ended ? end : `does not take effect until ${startsOf(document).join(' or ')}`;
  return [`"${title}" ${what}, so it is not quoted: ${file}.`];
}

/** Someone who asks in the words of a replaced version should learn which one replaced it. */
function replacementIn(group: readonly Document[], current: Document, { asked, versions, day }: Search): string[] {
  const earlier = group.findLast(({ file }) => versions.standing(file, day) === 'superseded');
  if (!earlier || earlier === current || !hasClauseOn(asked, earlier) || hasClauseOn(asked, current)) return [];
  const since = current.effectiveDate ? ` on ${current.effectiveDate}` : '';
  return [`An earlier version of "${current.title}" spoke of this. It was replaced${since} by ${current.file}.`];
}

interface Search {
  asked: readonly string[];
  isAnswered: boolean;
  versions: Versions;
  day: string;
}

/** Names what is on a question's subject but could not answer, because it ended, was replaced or has yet to begin. */
export function policiesOutOfForce(
  question: string,
  isAnswered: boolean,
  versions: Versions,
  { documents, day }: VersionChoice,
): string[] {
  const search = { asked: [...new Set(termsOf(question))], isAnswered, versions, day };
  const answering = new Set(documents);
  const notes = versions.groups.flatMap((group) => {
    const current = group.findLast((version) => answering.has(version));
    if (current) return isAnswered ? [] : replacementIn(group, current, search);
    return group.some(({ file }) => versions.isInForce(file, day)) ? [] : absenceOf(group, search);
  });
  return notes.slice(0, MAX_NAMED);
}
