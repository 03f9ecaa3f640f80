// Whom a document is for. Files for different countries, sites or companies may read alike, and are never versions.
import type { Document } from '../documents/types.ts';
import { MONTH } from '../english/dates.ts';
import { countryCodesIn, regionsInName, regionsInText } from '../english/regions.ts';
import { isStopWord, termsOf, wordsOf } from '../english/words.ts';
import { policyId, subjectWords } from './identity.ts';
import { wholeText } from './likeness.ts';

/** How often each thing is mentioned. */
type Tally = Map<string, number>;

interface Profile {
  words: Tally;
  /** Less any year, which some organisations put in every ID. */
  id: string | undefined;
  pathWords: string[];
  /** The words of its folders, and of its file's name, that could name its readers. */
  folderWords: string[];
  nameWords: string[];
  /** The words in which it says whom it applies to. */
  audience: string[];
  /** Regions named outright in its path or title. */
  namedRegions: string;
  countryCodes: string[];
  regions: Tally;
  currencies: Tally;
  companies: Tally;
}

const CURRENCY = /\p{Sc}|\b(?:USD|CAD|AUD|NZD|SGD|GBP|EUR|CHF|INR|JPY|SEK|NOK|DKK|PLN)\b/gu;
const COMPANY =
  /\b(?:\p{Lu}[\p{L}-]{1,30} )?\p{Lu}[\p{L}-]{1,30}(?=,? (?:Ltd|Limited|Inc|LLC|LLP|GmbH|AG|[Pp]lc|PLC|Corp|Corporation|Pty|B\.?V)\b)/gu;
const AUDIENCE = /^(?:(?:this (?:\w+ ){0,3})?applies (?:only )?to|applicable to|audience)[:;]? ([^.,\n]{1,80})/im;
const STAFF = /\b(?:staff|personnel|colleagues|everyone|workers|team members)\b/gi;

/** Words that say where a file is kept, or how far along it is. */
const FILING_WORDS = new Set(
  `active adopted all amended approved backup backups clean common company content corporate desktop doc docs document documents
  download downloads drive dropbox earlier edited edits everyone export exported exports file files general handbook history
  import inbox intranet issued later library live main manual master misc older onedrive past pdf pdfs pending policies policy
  print public published redline released retired reviewed scan scanned scans share shared sharepoint signed site staff temp
  tracked update upload uploads web wiki word zip`.split(/\s+/),
);
/** The departments that keep policies for everyone. */
const KEEPERS = new Set('hr human resources people personnel it compliance governance'.split(' '));
const IS_MONTH = new RegExp(`^${MONTH}$`);
const MIN_NAME_LETTERS = 3;

function tally(mentions: readonly string[]): Tally {
  const counts: Tally = new Map();
  for (const mention of mentions) counts.set(mention, (counts.get(mention) ?? 0) + 1);
  return counts;
}

function buildProfile(document: Document): Profile {
  const text = wholeText(document);
  // Words with digits in them are dates, commit hashes and the like.
  const path = document.file.replace(/\.[^./]+$/, '').replace(/[a-z]*\d[a-z\d]*/gi, ' ');
  const [pathWords, titleTerms] = [subjectWords(path), termsOf(document.title)];
  const telling = (name: string): string[] =>
    subjectWords(name).filter((word) => !FILING_WORDS.has(word) && (word === 'it' || !isStopWord(word)));
  return {
    words: tally(text.toLowerCase().match(/\p{L}+/gu) ?? []),
    id: policyId(document)?.replace(/ ?\b(?:19|20)\d\d\b/g, ''),
    pathWords,
    folderWords: telling(path.replace(/[^/]*$/, '')),
    nameWords: telling(path.replace(/.*\//, '')).filter(
      (word) => word.length >= MIN_NAME_LETTERS && !titleTerms.includes(termsOf(word)[0] ?? '') && !IS_MONTH.test(word),
    ),
    audience: wordsOf(AUDIENCE.exec(text)?.[1]?.replace(STAFF, 'employees') ?? '').filter(
      (word) => termsOf(word).length && !/^(?:all|any|each|every)$/.test(word),
    ),
    namedRegions: [...new Set([...regionsInName(wordsOf(path)), ...regionsInText(document.title)])].sort().join(),
    countryCodes: countryCodesIn(pathWords),
    regions: tally(regionsInText(text)),
    currencies: tally(text.match(CURRENCY) ?? []),
    companies: tally((text.match(COMPANY) ?? []).map((name) => name.toLowerCase().replace(/^the /, ''))),
  };
}

// Keyed by the clauses, which a corrected copy of a document shares, so regrouping reads only new documents.
const profiles = new WeakMap<Document['clauses'], Profile>();

function profileOf(document: Document): Profile {
  const profile = profiles.get(document.clauses) ?? buildProfile(document);
  profiles.set(document.clauses, profile);
  return profile;
}

const isOwn = (name: string, own: Tally, other: Tally): boolean => (own.get(name) ?? 0) > 1.5 * (other.get(name) ?? 0);

function leadsWithItsOwn(own: Tally, other: Tally): boolean {
  const most = Math.max(...own.values());
  return [...own].some(([name, count]) => count === most && isOwn(name, own, other));
}

/** A way in which `a` may be about something that `b` is not. It counts only when it holds in both directions. */
type Leaning = (a: Profile, b: Profile) => boolean;

const SURE_SIGNS: Leaning[] = [
  (a, b) => leadsWithItsOwn(a.regions, b.regions),
  (a, b) => leadsWithItsOwn(a.currencies, b.currencies),
  // "hr" and "it" are Croatia and Italy only beside another country's code.
  (a, b) =>
    a.countryCodes.some((code) => !b.countryCodes.includes(code)) &&
    ![...a.countryCodes, ...b.countryCodes].every((code) => KEEPERS.has(code)),
  (a, b) =>
    a.pathWords.some(
      (word) =>
        isOwn(word, a.words, b.words) && !b.pathWords.includes(word) && !FILING_WORDS.has(word) && !KEEPERS.has(word),
    ),
];

const SIGNS_OF_COMPANIES: Leaning[] = [
  (a, b) => leadsWithItsOwn(a.companies, b.companies),
  (a, b) => a.nameWords.some((word) => !b.pathWords.includes(word) && !b.words.has(word) && !KEEPERS.has(word)),
];

/** An ID in common outweighs these. */
const WEAK_SIGNS: Leaning[] = [
  (a, b) => a.folderWords.some((word) => !b.pathWords.includes(word) && !KEEPERS.has(word)),
  (a, b) => a.audience.some((word) => !b.audience.includes(word) && isOwn(word, a.words, b.words)),
];

const holdsBothWays = (leanings: readonly Leaning[], a: Profile, b: Profile): boolean =>
  leanings.some((leans) => leans(a, b) && leans(b, a));

/** Their IDs or regions differ, or each dwells on a country, a currency or a word of its path that the other does not. */
export function areForDifferentReaders(first: Document, second: Document): boolean {
  const [a, b] = [profileOf(first), profileOf(second)];
  return (!!a.id && !!b.id && a.id !== b.id) || a.namedRegions !== b.namedRegions || holdsBothWays(SURE_SIGNS, a, b);
}

/** Whether there is enough doubt that one must never hide the other. */
export function mayBeForDifferentReaders(first: Document, second: Document): boolean {
  const [a, b] = [profileOf(first), profileOf(second)];
  const signs = a.id && b.id ? SIGNS_OF_COMPANIES : [...WEAK_SIGNS, ...SIGNS_OF_COMPANIES];
  return holdsBothWays(signs, a, b) || areForDifferentReaders(first, second);
}

/** Whether two files have one ID, or paths that differ in no more than one's extra words. */
export function areFiledAlike(first: Document, second: Document): boolean {
  const [a, b] = [profileOf(first), profileOf(second)];
  const hasOwnWord: Leaning = (own, other) =>
    [...own.folderWords, ...own.nameWords].some((word) => !other.pathWords.includes(word));
  return (!!a.id && a.id === b.id) || !holdsBothWays([hasOwnWord], a, b);
}

/** The words by which a question could pick a file out from its namesakes: "Leeds", "Corvane Foods". */
export function readerWordsOf(document: Document): string[] {
  const { folderWords, nameWords, companies } = profileOf(document);
  return [...folderWords, ...nameWords, ...[...companies.keys()].flatMap(wordsOf)].filter((word) => !KEEPERS.has(word));
}

/** The same for files whose IDs and paths say the same of their readers. */
export function readersKey(document: Document): string {
  const { id, namedRegions, folderWords, nameWords } = profileOf(document);
  return [id, namedRegions, ...folderWords, ...nameWords].join('|');
}
