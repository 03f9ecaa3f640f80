import { countWords } from '../documents/plain-text.ts';
import type { Document } from '../documents/types.ts';
import { quantitiesIn } from '../english/quantities.ts';
import { figureKey } from '../versions/figures.ts';
import { compare, type Revision } from '../versions/revisions.ts';
import type { Statement } from '../versions/statements.ts';

const FOOTNOTE_MARK = /\[\d{1,3}\]|(?<=[\p{L})][.,])\d{1,3}\b/gu;
const FORCE = /\b(?:must|shall|should|may|not|never|cannot)\b/g;
/** A shorter clause that only one file has may be a caption, a label or a line of markup. */
const MIN_PAIRS = 8;
const MAX_FOUND = 0.3;
/** Two notes this short look like versions as soon as they share a title and a lead-in. */
const NOTE_WORDS = 120;

function pairsIn(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

const termsOf = ({ content }: Statement): string[] => [
  ...quantitiesIn(content.replace(FOOTNOTE_MARK, '')).map(figureKey),
  ...(content.match(FORCE) ?? []),
];
const negates = (a: Statement, b: Statement): boolean =>
  a.wording !== b.wording && a.wording.replace(' not ', ' ') === b.wording;

/** Whether a clause has another figure or another force. */
function changesTerms({ before, after }: Revision): boolean {
  if (!before || !after) return false;
  const [own, other] = [termsOf(before), termsOf(after)];
  const isReplaced = own.some((term) => !other.includes(term)) && other.some((term) => !own.includes(term));
  return isReplaced || negates(before, after) || negates(after, before);
}

/** The revisions that show two files to be rival versions, and not one policy saved twice or two short notes. */
export function realChanges(earlier: Document, later: Document): Revision[] {
  const { revisions } = compare(earlier, later);
  if ([earlier, later].every(({ text }) => countWords(text) < NOTE_WORDS)) return revisions.filter(changesTerms);
  if (earlier.format === later.format) return revisions;
  // Saving in another format alters footnote marks, links and line breaks, but brings in no new wording.
  const [inEarlier, inLater] = [earlier, later].map(({ text }) => new Set(pairsIn(text)));
  const isNew = (statement: Statement | null, known?: Set<string>): boolean => {
    const pairs = pairsIn(statement?.content ?? '');
    return pairs.length >= MIN_PAIRS && pairs.filter((pair) => known?.has(pair)).length <= MAX_FOUND * pairs.length;
  };
  return revisions.filter((one) => changesTerms(one) || isNew(one.before, inLater) || isNew(one.after, inEarlier));
}
