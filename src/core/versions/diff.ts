import { diffArrays } from 'diff';
import type { Document } from '../documents/types.ts';
import { quantitiesIn } from '../english/quantities.ts';
import { figureKey, haveSameFigures } from './figures.ts';
import { compare, isReversed, type Revision } from './revisions.ts';
import type { Statement } from './statements.ts';
import type { Change, ChangedClause, MarkedText } from './types.ts';

interface Token {
  text: string;
  key: string;
  isFigure: boolean;
}

/** A word or a mark, with the space before it. */
const WORD = /\s*(?:[\p{L}\p{M}\p{N}]+|\S)|\s+/gu;

function tokensOf(text: string): Token[] {
  const words = (stretch: string): Token[] =>
    (stretch.match(WORD) ?? []).map((word) => ({
      text: word,
      key: word.trim().toLowerCase().replace(/[‘’]/, "'").replace(/[“”]/, '"'),
      isFigure: false,
    }));
  const tokens: Token[] = [];
  let from = 0;
  for (const figure of quantitiesIn(text)) {
    tokens.push(...words(text.slice(from, figure.start)));
    tokens.push({ text: text.slice(figure.start, figure.numberEnd), key: figureKey(figure), isFigure: true });
    from = figure.numberEnd;
  }
  return [...tokens, ...words(text.slice(from))];
}

function append(pieces: MarkedText[], text: string, change: MarkedText['change']): void {
  const last = pieces.at(-1);
  if (last?.change === change) last.text += text;
  else if (change && /^\s/.test(text)) {
    // A mark begins at its first word, not at the space before it.
    const word = text.trimStart();
    append(pieces, text.slice(0, text.length - word.length), null);
    if (word) append(pieces, word, change);
  } else pieces.push({ text, change });
}

/** Each text in pieces, with what the other lacks marked. */
export function markChanges(before: string, after: string): [before: MarkedText[], after: MarkedText[]] {
  const [olds, nexts] = [tokensOf(before), tokensOf(after)];
  const runs = diffArrays(olds, nexts, { comparator: (a, b) => a.key === b.key });
  const mark = (tokens: Token[], side: 'added' | 'removed', otherSide: 'added' | 'removed'): MarkedText[] => {
    const isChanged = runs.flatMap((run) => (run[otherSide] ? [] : run.value.map(() => run[side])));
    const pieces: MarkedText[] = [];
    tokens.forEach(({ text, isFigure }, at) =>
      append(pieces, text, isChanged[at] ? (isFigure ? 'figure' : 'words') : null),
    );
    return pieces;
  };
  return [mark(olds, 'removed', 'added'), mark(nexts, 'added', 'removed')];
}

function changeOf({ before, after }: Revision): Change {
  const needsParent = before && after && isReversed(before, after);
  const textOf = (one: Statement | null): string =>
    one && needsParent ? `${one.parent} ${one.plain}` : (one?.plain ?? '');
  const [oldPieces, newPieces] = markChanges(textOf(before), textOf(after));
  const shown = (one: Statement | null, pieces: MarkedText[]): ChangedClause | null =>
    one && { start: one.start, end: one.end, section: one.section, text: textOf(one), pieces };
  return {
    section: (after ?? before)?.section ?? '',
    before: shown(before, oldPieces),
    after: shown(after, newPieces),
    figuresChanged: !!before && !!after && !haveSameFigures(before.content, after.content),
  };
}

/** What changed, clause by clause. A clause that only moved, or changed its number, case or punctuation, did not. */
export function diffDocuments(before: Document, after: Document): Change[] {
  return compare(before, after).revisions.map(changeOf);
}
