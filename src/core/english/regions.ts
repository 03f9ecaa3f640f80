const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** States, provinces and regions that have employment law, and so policies, of their own. */
const REGIONS =
  `Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Hawaii,Idaho,Illinois,Indiana,
Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,Massachusetts,Michigan,Minnesota,Mississippi,Missouri,Montana,Nebraska,Nevada,
New Hampshire,New Jersey,New Mexico,New York,North Carolina,North Dakota,Ohio,Oklahoma,Oregon,Pennsylvania,Rhode Island,
South Carolina,South Dakota,Tennessee,Texas,Utah,Vermont,Virginia,Washington,West Virginia,Wisconsin,Wyoming,Alberta,
British Columbia,Manitoba,Nova Scotia,Ontario,Quebec,Saskatchewan,New South Wales,Queensland,Tasmania,Victoria,England,
Scotland,Wales,Northern Ireland,Hong Kong,Korea,Turkey,Czech Republic,Europe,EMEA,APAC,LATAM,Americas`.split(/,\s*/);

const OTHER_NAMES = {
  UK: 'United Kingdom',
  'U.K': 'United Kingdom',
  Britain: 'United Kingdom',
  US: 'United States',
  'U.S': 'United States',
  USA: 'United States',
  EU: 'European Union',
  UAE: 'United Arab Emirates',
  Australian: 'Australia',
  Belgian: 'Belgium',
  Brazilian: 'Brazil',
  British: 'United Kingdom',
  Canadian: 'Canada',
  Dutch: 'Netherlands',
  French: 'France',
  German: 'Germany',
  Indian: 'India',
  Irish: 'Ireland',
  Italian: 'Italy',
  Japanese: 'Japan',
  Mexican: 'Mexico',
  Polish: 'Poland',
  Spanish: 'Spain',
  Swedish: 'Sweden',
  Swiss: 'Switzerland',
};

interface Gazetteer {
  /** By two-letter code. */
  countries: Map<string, string>;
  /** By each way of writing it. */
  names: Map<string, string>;
  pattern: RegExp;
}

function buildGazetteer(): Gazetteer {
  const display = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const countries = new Map(codes.flatMap((code) => [display.of(code) ?? []].flat().map((name) => [code, name])));
  const full = [...countries.values(), ...REGIONS].map((name) => [name, name] as const);
  const names = new Map([...full, ...Object.entries(OTHER_NAMES)]);
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  const choices = longestFirst.map((name) => name.replace(/[.()]/g, '\\$&')).join('|');
  return { countries, names, pattern: new RegExp(`\\b(?:${choices})\\b`, 'g') };
}

let gazetteer: Gazetteer | undefined;

/** Each mention of a country or region in running text. */
export function regionsInText(text: string): string[] {
  const { names, pattern } = (gazetteer ??= buildGazetteer());
  return (text.match(pattern) ?? []).map((name) => names.get(name) ?? name);
}

/** The countries and regions in the lower-case words of a path, such as "uk" and "new-york". */
export function regionsInName(words: readonly string[]): string[] {
  const { names } = (gazetteer ??= buildGazetteer());
  const short = words.flatMap((word) => names.get(word.toUpperCase()) ?? []);
  return [...short, ...regionsInText(words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(' '))];
}

export function countryCodesIn(words: readonly string[]): string[] {
  const { countries } = (gazetteer ??= buildGazetteer());
  return words.filter((word) => countries.has(word.toUpperCase()));
}
