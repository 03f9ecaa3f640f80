// The audit looks for conflicts in a whole library. This looks for those of one quoted clause, where the question
// helps to show that two rules are about the same thing.
import type { Document, Span } from '../documents/types.ts';
import { subjectOf } from '../versions/identity.ts';
import type { Versions } from '../versions/versions.ts';
import { areDifferentCases } from './cases.ts';
import { clash, coverage, haveOtherSubjects, knows, repeats } from './conflicting-figures.ts';
import { rulesOf, subjectTerms, type Rule } from './rules.ts';

export interface Disagreement {
  document: Document;
  /** The index of its clause that gives another figure. */
  clause: number;
}

/** Of the shorter rule's terms, the share that the other or its headings must have; and of the longer's. */
const MIN_COVERED = { shorter: 0.75, longer: 0.4 };
/** Under titles that each name another subject, the sentences themselves must share this many terms. */
const TERMS_ACROSS_SUBJECTS = 3;

function areOnOneMatter(own: Rule, other: Rule, asked: readonly string[]): boolean {
  const shared = [...own.terms].filter((term) => other.terms.has(term));
  const answered = asked.filter((term) => knows(own, term));
  const inCommon = [...new Set([...own.terms, ...own.contextTerms])].filter((term) => knows(other, term));
  const [least, most] = coverage(own, other);
  const hasOwnSubject = (a: Rule, b: Rule): boolean => subjectOf(a.document.title).some((term) => !knows(b, term));
  const needed = hasOwnSubject(own, other) && hasOwnSubject(other, own) ? TERMS_ACROSS_SUBJECTS : 1;
  return (
    shared.length >= needed &&
    (inCommon.length >= 2 || own.wording === other.wording) &&
    answered.length > 0 &&
    answered.every((term) => knows(other, term)) &&
    most >= MIN_COVERED.shorter &&
    least >= MIN_COVERED.longer &&
    !haveOtherSubjects(own, other) &&
    !areDifferentCases(own, other)
  );
}

/** The clauses of other policies, among the stretches that a search `found`, that give another figure for the same thing. */
export function disagreementsWith(
  cited: { file: string; start: number },
  question: string,
  found: readonly { file: string; span: Span }[],
  versions: Versions,
): Disagreement[] {
  const document = versions.get(cited.file);
  const own = document && rulesOf(document).find(({ clause }) => clause.start === cited.start);
  if (!own) return [];
  const asked = subjectTerms(question);
  return [...new Set(found.map(({ file }) => file))].flatMap((file) => {
    const other = versions.get(file);
    if (!other || versions.versionsOf(file) === versions.versionsOf(cited.file)) return [];
    const twins = rulesOf(other).filter((rule) => areOnOneMatter(own, rule, asked));
    const wasFound = ({ clause }: Rule): boolean =>
      found.some(({ file: name, span }) => name === file && span.start < clause.end && clause.start < span.end);
    const rival = twins.find((rule) => wasFound(rule) && clash(own, rule));
    // A policy that gives several figures for a rule has cases of it, and the other may be quoting one of them.
    const isCase =
      !rival ||
      twins.some((twin) => repeats(own, twin)) ||
      rulesOf(document).some((rule) => repeats(rival, rule) && areOnOneMatter(rival, rule, asked));
    return isCase ? [] : [{ document: other, clause: other.clauses.indexOf(rival.clause) }];
  });
}
