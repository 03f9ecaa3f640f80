const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** The source of a pattern for the name of a month, in lower case. */
export const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';

type Reading = [year: number, month: number, day: number];

const monthOf = (name = ''): number => MONTHS.indexOf(name.slice(0, 3)) + 1;
const yearOf = (digits = ''): number => Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 70 ? 2000 : 1900);

/** Of two spellings that match at the same place, the earlier in this list wins. */
const SPELLINGS: [RegExp, (parts: string[]) => Reading[]][] = [
  [/(?<!\d)(\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?)(?!\d)/, ([y, m, d]) => [[Number(y), Number(m), Number(d)]]],
  [/\b((?:19|20)\d\d)(\d\d)(\d\d)\b/, ([y, m, d]) => [[Number(y), Number(m), Number(d)]]],
  [RegExp(`\\b(\\d{4})[ ./-]${MONTH}[ ./-](\\d\\d?)\\b`), ([y, m, d]) => [[Number(y), monthOf(m), Number(d)]]],
  [
    RegExp(`\\b(\\d\\d?)[ ./-]{0,3}${MONTH}[ ./'-]{0,3}(\\d{4}|\\d\\d)\\b`),
    ([d, m, y]) => [[yearOf(y), monthOf(m), Number(d)]],
  ],
  [
    RegExp(`\\b${MONTH}[ ./-]{0,3}(\\d\\d?)[ ./'-]{1,3}(\\d{4}|\\d\\d)\\b`),
    ([m, d, y]) => [[yearOf(y), monthOf(m), Number(d)]],
  ],
  [RegExp(`\\b${MONTH}[ ./-]{1,3}(\\d{4})\\b`), ([m, y]) => [[Number(y), monthOf(m), 1]]],
  [
    /(?<![\d.])(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?(\d{4}|\d\d)(?!\d)/,
    ([a, b, y]) => [
      [yearOf(y), Number(a), Number(b)],
      [yearOf(y), Number(b), Number(a)],
    ],
  ],
];

function isoDate([year, month, day]: Reading): string[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? [date.toISOString().slice(0, 10)] : [];
}

function tidy(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‐-―−]/g, '-')
    .replace(/’/g, "'")
    .replace(/\bfirst\b/g, '1')
    .replace(/(?<=\d) ?(st|nd|rd|th)\b|\b(the|day|of|(mon|tues|wednes|thurs|fri|satur|sun)day)\b|,/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

export interface FoundDate {
  /** Every date that it could mean, earliest first: none if there is no such day, two if day and month could swap. */
  readings: string[];
  /** The words around it, in lower case. */
  before: string;
  after: string;
}

/** The first date in a text. */
export function findDate(text: string): FoundDate | undefined {
  const plain = tidy(text);
  const [first] = SPELLINGS.flatMap(([pattern, read]) => {
    const match = pattern.exec(plain);
    return match ? [{ match, read }] : [];
  }).sort((a, b) => a.match.index - b.match.index);
  if (!first) return undefined;
  const { match, read } = first;
  return {
    readings: [...new Set(read(match.slice(1)).flatMap(isoDate))].sort(),
    before: plain.slice(0, match.index).trim(),
    after: plain.slice(match.index + match[0].length).trim(),
  };
}

/** Every date, as YYYY-MM-DD, that the text could mean: none, one, or two when day and month could swap. */
export function readDate(text: string): string[] {
  return findDate(text)?.readings ?? [];
}

/** Today in the reader's own time zone, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
