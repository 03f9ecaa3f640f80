// Catches a clause that was copied with a few of its words exchanged for some from another clause.
import { diffArrays } from 'diff';
import { termsOf, wordsOf } from '../../english/words.ts';
import { nearestTo, sharedWith, topicOf, type Statement } from './statements.ts';

/** A longer stretch is a rewording, or a second clause joined on. */
const MAX_EXCHANGED_WORDS = 5;
/** The share of a sentence's words that must follow the clause, in order, for it to count as a copy. */
const MIN_COPIED = 0.55;

/** Where a clause turns from one case to another. */
const HALVES = /;|(?<!,[^,]{1,30}), and |,? (?:whereas|but) /;

const stemsOf = (text: string): string[] => wordsOf(text).map((word) => termsOf(word)[0] ?? word);

function isSpliced(sentence: string, { text, lead, heading }: Statement, passage: readonly string[]): boolean {
  const [ours, theirs] = [stemsOf(sentence), stemsOf(text)];
  const changes = diffArrays(theirs, ours);
  const copied = changes.reduce((sum, { added, removed, count }) => sum + (added || removed ? 0 : count), 0);
  if (copied < MIN_COPIED * ours.length) return false;
  const [ourTopic, theirTopic] = [topicOf(sentence), topicOf(text)];
  const own = termsOf(`${heading} ${lead} ${text}`);
  return changes.some(({ added, value }, at) => {
    const before = changes[at - 1];
    if (!added || !before?.removed || value.length > MAX_EXCHANGED_WORDS) return false;
    if (before.count > MAX_EXCHANGED_WORDS && value.length > 1) return false;
    const brought = value.filter(
      (term) => ourTopic.includes(term) && !sharedWith([term], own).length && passage.includes(term),
    );
    const lost = before.value.filter((term) => theirTopic.includes(term) && !sharedWith([term], ours).length);
    const addsFigure = brought.some((term) => /^\d/.test(term)) && !lost.some((term) => /^\d/.test(term));
    return brought.length > 0 && lost.length > 0 && !addsFigure;
  });
}

export function isWhole(sentence: string, statements: readonly Statement[]): boolean {
  const passage = statements.flatMap(({ text }) => termsOf(text));
  const halves = statements.flatMap((statement) =>
    (statement.kind === 'row' ? [statement.text] : statement.text.split(HALVES)).map((text) => ({
      ...statement,
      text,
    })),
  );
  return sentence
    .split(HALVES)
    .every((half) => nearestTo(half, halves).some((statement) => !isSpliced(half, statement, passage)));
}
