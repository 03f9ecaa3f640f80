// Layout moves, joins and repeats words, so the doubtful ones are found again in the finished text by their letters.
import type { RecognisedPage, Span } from '../../../documents/types.ts';
import type { Page } from '../types.ts';

/** A figure keeps its signs and the marks inside it. */
const TOKEN = /[$€£]?[\p{L}\p{N}]+(?:[.,:/]\p{N}[\p{L}\p{N}]*)*%?/gu;

const MAY_BE_FIGURE = /\d|^[BIlOSZ]{1,2}$/;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** A figure is doubted wherever it stands on its page. A word is not, if it was also read there with confidence. */
function doubtedTokens({ words, doubtful }: NonNullable<Page['recognised']>): Set<string> {
  const doubted = new Set(doubtful);
  const texts = words.map(([text]) => text);
  const sure = new Set(texts.flatMap((text, at) => (doubted.has(at) ? [] : tokensOf(text))));
  const halves = (at: number): string[] =>
    [at - 1, at].flatMap((first) =>
      texts[first]?.endsWith('-') ? [`${texts[first].slice(0, -1)}${texts[first + 1]}`] : [],
    );
  const tokens = doubtful.flatMap((at) => [texts[at] ?? '', ...halves(at)].flatMap(tokensOf));
  return new Set(tokens.filter((token) => MAY_BE_FIGURE.test(token) || !sure.has(token)));
}

export function recognisedPagesOf(pages: Page[], text: string, pageStarts: number[]): RecognisedPage[] {
  const spansOn = (page: number, tokens: Set<string>): Span[] => {
    const from = pageStarts[page - 1] ?? 0;
    return [...text.slice(from, pageStarts[page]).matchAll(TOKEN)].flatMap(({ 0: token, index }) =>
      tokens.has(token) ? [{ start: from + index, end: from + index + token.length }] : [],
    );
  };
  return pages.flatMap(({ number, recognised }) => {
    if (!recognised?.words.length) return [];
    const tokens = doubtedTokens(recognised);
    const own = spansOn(number, tokens);
    for (const { start, end } of own) tokens.delete(text.slice(start, end));
    // The end of a row that the page's end divided has joined the page before.
    const earlier = number > 1 ? spansOn(number - 1, tokens) : [];
    const lastLine = text.lastIndexOf('\n', (pageStarts[number - 1] ?? 0) - 2);
    const doubts = [...earlier.filter(({ start }) => start > lastLine && text[lastLine + 1] === '|'), ...own];
    return [{ page: number, doubts, words: recognised.words }];
  });
}
