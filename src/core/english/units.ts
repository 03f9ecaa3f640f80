/** What a unit measures, and its size in that dimension's base unit: the hour, the kilometre, or the currency itself. */
type Measure = [dimension: string, size: number];

const MEASURES = new Map<string, Measure>(
  Object.entries({
    second: ['time', 1 / 3600],
    minute: ['time', 1 / 60],
    hour: ['time', 1],
    day: ['time', 24],
    week: ['time', 168],
    fortnight: ['time', 336],
    month: ['time', 730],
    quarter: ['time', 2190],
    year: ['time', 8760],
    meter: ['distance', 0.001],
    km: ['distance', 1],
    mile: ['distance', 1.609344],
    cent: ['dollar', 0.01],
    penny: ['pound', 0.01],
  } satisfies Record<string, Measure>),
);

/** The hours that a month or a year may also fairly be given as: "30 days" is a month, and "52 weeks" a year. */
const LOOSE_HOURS = new Map([
  ['month', [672, 720, 744]],
  ['year', [8736]],
]);

const DOLLAR_CODES = ['cad', 'aud', 'nzd', 'sgd', 'hkd'];
const OTHER_CODES = 'sek nok dkk pln czk huf zar brl mxn cny aed ils krw'.split(' ');
const NAMED_CURRENCIES = ['dollar', 'euro', 'pound', 'yen', 'rupee', 'franc'];
const CURRENCIES = new Set([...NAMED_CURRENCIES, ...DOLLAR_CODES, ...OTHER_CODES, 'cent', 'penny']);

/** The other ways of writing each unit. */
const SPELLINGS = Object.entries({
  dollar: '$ us$ usd buck',
  cad: 'c$ ca$',
  aud: 'a$ au$',
  nzd: 'nz$',
  sgd: 's$',
  hkd: 'hk$',
  brl: 'r$',
  euro: '€ eur',
  pound: '£ gbp quid',
  yen: '¥ jpy',
  rupee: '₹ inr',
  franc: 'chf',
  penny: 'pence',
  percent: '% percent',
  minute: 'min',
  hour: 'hr',
  week: 'wk',
  year: 'yr annum',
  km: 'kilometer kilometre',
  meter: 'metre',
  liter: 'litre',
  kg: 'kilo kilogram',
  foot: 'feet',
  inch: 'inches',
}).flatMap(([unit, spellings]) => spellings.split(' ').map((spelling) => [spelling, unit] as const));

const UNRELATED = 'night semester lb yard gallon mb gb tb am pm'.split(' ');
const UNITS = new Map([
  ...[...MEASURES.keys(), ...CURRENCIES, ...UNRELATED, ...SPELLINGS.map(([, unit]) => unit)].map(
    (unit) => [unit, unit] as const,
  ),
  ...SPELLINGS,
]);

/** The source of a pattern for a currency's sign or code. */
export const CURRENCY_MARK = String.raw`(?:\b(?:US|CA?|AU?|NZ|S|HK|R)\$|\p{Sc}|(?<!\p{L})(?:${['usd', 'eur', 'gbp', 'jpy', 'inr', 'chf', ...DOLLAR_CODES, ...OTHER_CODES].join('|')})(?!\p{L}))`;

/** The unit that a word or sign stands for: "hrs" is `hour`, and "€" and "EUR" are `euro`. */
export function unitNamed(word: string): string | undefined {
  const plain = word.toLowerCase();
  return UNITS.get(plain) ?? UNITS.get(plain.replace(/s$/, '')) ?? (/^\p{Sc}$/u.test(word) ? word : undefined);
}

export const isMoney = (unit: string): boolean => CURRENCIES.has(unit) || /^\p{Sc}$/u.test(unit);

/** What a unit measures: `time`, `distance`, or else a currency or the unit itself. */
export const dimensionOf = (unit: string): string => MEASURES.get(unit)?.[0] ?? unit;

export interface Amount {
  value: number;
  unit: string;
}

const sizeOf = (unit: string): number => MEASURES.get(unit)?.[1] ?? 1;
const rounded = (value: number): number => Number(value.toPrecision(12));

/** An amount's value in another unit. Undefined when they measure different things. */
export function valueIn(unit: string, amount: Amount): number | undefined {
  const dimensions = [dimensionOf(unit), dimensionOf(amount.unit)];
  // Canadians and Australians write their own dollars with a bare sign.
  const areDollars = dimensions.includes('dollar') && dimensions.some((one) => DOLLAR_CODES.includes(one));
  if (dimensions[0] !== dimensions[1] && !areDollars) return undefined;
  return rounded((amount.value * sizeOf(amount.unit)) / sizeOf(unit));
}

/** Whether two amounts may be the same, as "2 weeks" and "14 days" are. */
export function areEqual(a: Amount, b: Amount): boolean {
  const inOwnUnit = valueIn(a.unit, b);
  if (inOwnUnit === undefined || a.unit === b.unit) return inOwnUnit === rounded(a.value);
  const readings = ({ value, unit }: Amount): number[] =>
    [sizeOf(unit), ...(LOOSE_HOURS.get(unit) ?? [])].map((size) => rounded(size * value));
  const [own, other] = [readings(a), readings(b)];
  // Only one side is read loosely, or thirteen months of four weeks would be a year.
  return own.includes(other[0] ?? NaN) || other.includes(own[0] ?? NaN);
}
