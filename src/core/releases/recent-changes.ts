// "What changed recently?" asks about the library, and no search of its clauses could answer it.
import { excerptOf } from '../answers/quote/excerpt.ts';
import { blankAnswer, type Answer, type Excerpt } from '../answers/types.ts';
import type { Document } from '../documents/types.ts';
import { asksWhatChanged } from '../english/what-changed.ts';
import type { LoggedPolicy, LoggedRelease } from '../packs/change-log.ts';
import { diffDocuments } from '../versions/diff.ts';
import type { Versions } from '../versions/versions.ts';
import { loggedPolicy } from './log-changes.ts';

const MAX_QUOTES = 8;
const MAX_QUOTES_A_POLICY = 4;
const MAX_RELEASES = 3;

interface Scope {
  history?: readonly string[];
  categories?: readonly string[];
  files?: readonly string[];
}

/** Without a log, each policy's latest version counts as a release on the day that it took effect. */
function logOfVersions(versions: Versions, day: string): LoggedRelease[] {
  return versions.groups
    .flatMap((group) => {
      const after = group.findLast(({ file }) => versions.standing(file, day) === 'in-force');
      const before = group.findLast(({ file }) => versions.standing(file, day) === 'superseded');
      return before && after?.effectiveDate ? [{ at: after.effectiveDate, before, after }] : [];
    })
    .sort((a, b) => b.at.localeCompare(a.at))
    .slice(0, MAX_RELEASES)
    .map(({ at, before, after }) => ({
      at,
      policies: [loggedPolicy(after, diffDocuments(before, after))],
      removedPolicies: 0,
    }));
}

function quotesOf({ clauses }: LoggedPolicy, document: Document, when: string): Excerpt[] {
  const figuresFirst = clauses.toSorted((a, b) => Number(!a.was) - Number(!b.was));
  return figuresFirst.slice(0, MAX_QUOTES_A_POLICY).flatMap(({ text, was }) => {
    const index = document.clauses.findIndex(({ plain }) => plain === text);
    const label = was ? `Changed ${when}. It said: “${was}” It now says:` : `Added or changed ${when}`;
    return index < 0 ? [] : [{ ...excerptOf(document, [index], index), label }];
  });
}

const counted = (count: number, one: string, many: string): string =>
  `${count} ${count === 1 ? `${one} was` : `${many} were`}`;

/** The answer to a question about what changed in general. Any other question gives nothing. */
export function answerRecentChanges(
  question: string,
  { versions, log = [], day }: { versions: Versions; log?: readonly LoggedRelease[]; day: string },
  { history = [], categories = [], files = [] }: Scope = {},
): Answer | undefined {
  if (!versions.documents.length || !asksWhatChanged(question, { isFollowUp: history.length > 0 })) return undefined;
  const isInScope = ({ file, category }: Document): boolean =>
    (!files.length || files.includes(file)) && (!categories.length || categories.includes(category ?? ''));
  const excerpts: Excerpt[] = [];
  const notes: string[] = [];
  let unquoted = 0;
  for (const { at, policies, removedPolicies } of log.length
    ? log.slice(0, MAX_RELEASES)
    : logOfVersions(versions, day)) {
    const on = `on ${at.slice(0, 10)}`;
    for (const policy of policies) {
      const document = versions.get(policy.file);
      if (!document || !isInScope(document)) continue;
      const isFuture = versions.standing(document.file, day) === 'future';
      const when = isFuture ? `with effect from ${document.effectiveDate ?? 'a later day'}` : on;
      const quotes = quotesOf(policy, document, when).slice(0, MAX_QUOTES - excerpts.length);
      excerpts.push(...quotes);
      unquoted += policy.clauses.length - quotes.length;
      if (policy.change !== 'changed') notes.push(`${document.title} was ${policy.change} ${when}.`);
      if (policy.removedClauses)
        notes.push(`${counted(policy.removedClauses, 'clause', 'clauses')} removed from ${document.title} ${when}.`);
    }
    if (removedPolicies) notes.push(`${counted(removedPolicies, 'policy', 'policies')} removed ${on}.`);
  }
  if (unquoted) notes.push(`${counted(unquoted, 'more clause', 'more clauses')} added or changed.`);
  if (!excerpts.length && !notes.length) {
    const message =
      'No change is on record: there is no earlier release or version of these policies to compare them with.';
    return { ...blankAnswer(question, 'refused'), reason: 'no-answer', message };
  }
  const parts = excerpts.length ? [{ question, confidence: 1, excerpts }] : [];
  return {
    ...blankAnswer(question, 'answered'),
    message: 'These are the latest changes to the policies.',
    parts,
    notes,
  };
}
