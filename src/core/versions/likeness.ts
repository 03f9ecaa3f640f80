import type { Document } from '../documents/types.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import { policyId, subjectWords } from './identity.ts';
import { countryCodesIn, regionsInName, regionsInText } from '../english/regions.ts';
import { startsOf } from './standing.ts';

/** How often each thing is mentioned. */
type Tally = Map<string, number>;

/** What is needed to judge whether two documents are versions of one policy, or only look alike. */
interface Profile {
  /** The lowest hashes of its pairs of neighbouring words, ascending: a fair sample, the same for the same text. */
  sketch: Uint32Array;
  words: Tally;
  /** Less any year, which some organisations put in every ID. */
  id: string | undefined;
  pathWords: string[];
  folderWords: string[];
  /** The words in which it says whom it applies to. */
  audience: string[];
  /** Places named outright in its path or title. */
  namedRegions: string;
  /** Two letters in a path may be a country, or as well "hr" and "it". */
  countryCodes: string[];
  regions: Tally;
  currencies: Tally;
}

const SKETCH_SIZE = 256;
/** Real versions up to five years apart shared 0.76 or more of their word pairs. */
const MIN_SHARED_PAIRS = 0.5;
/** Texts at that threshold would share about 16 of the first 48, so unrelated ones can be dismissed early. */
const FIRST_LOOK = { pairs: 48, shared: 5 };
const CURRENCY = /\p{Sc}|\b(?:USD|CAD|AUD|NZD|SGD|GBP|EUR|CHF|INR|JPY|SEK|NOK|DKK|PLN)\b/gu;
const AUDIENCE = /^(?:(?:this (?:\w+ ){0,3})?applies (?:only )?to|applicable to|audience)[:;]? ([^.,\n]{1,80})/im;
const STAFF = /\b(?:staff|personnel|colleagues|everyone|workers|team members)\b/gi;
/** Folders that sort files by their stage of life, and not by their readers. */
const STAGE =
  /^(?:active|approved|backups?|docs|documents|earlier|history|later|live|older|past|pending|policies|published|retired)$/;

/** FNV-1a. */
function hash(text: string, value = 0x811c9dc5): number {
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

function sketchOf(words: readonly string[]): Uint32Array {
  const pairs = new Uint32Array(words.length).map((_, at) => hash(words[at] ?? '', hash(words[at - 1] ?? ''))).sort();
  const lowest = new Set<number>();
  for (const pair of pairs) if (lowest.add(pair).size === SKETCH_SIZE) break;
  return Uint32Array.from(lowest);
}

function tally(mentions: readonly string[]): Tally {
  const counts: Tally = new Map();
  for (const mention of mentions) counts.set(mention, (counts.get(mention) ?? 0) + 1);
  return counts;
}

function buildProfile(document: Document): Profile {
  const text = [document.title, ...document.clauses.map(({ plain }) => plain)].join('\n');
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  // Words with digits in them are dates, commit hashes and the like.
  const path = document.file.replace(/\.[^./]+$/, '').replace(/[a-z]*\d[a-z\d]*/gi, ' ');
  const pathWords = subjectWords(path);
  return {
    sketch: sketchOf(words),
    words: tally(words),
    id: policyId(document)?.replace(/ ?\b(?:19|20)\d\d\b/g, ''),
    pathWords,
    folderWords: subjectWords(path.replace(/[^/]*$/, '')).filter((word) => !STAGE.test(word)),
    audience: wordsOf(AUDIENCE.exec(text)?.[1]?.replace(STAFF, 'employees') ?? '').filter(
      (word) => termsOf(word).length && !/^(?:all|any|each|every)$/.test(word),
    ),
    namedRegions: [...new Set([...regionsInName(wordsOf(path)), ...regionsInText(document.title)])].sort().join(),
    countryCodes: countryCodesIn(pathWords),
    regions: tally(regionsInText(text)),
    currencies: tally(text.match(CURRENCY) ?? []),
  };
}

// Keyed by the clauses, which a corrected copy of a document shares, so regrouping reads only new documents.
const profiles = new WeakMap<Document['clauses'], Profile>();

function profileOf(document: Document): Profile {
  const profile = profiles.get(document.clauses) ?? buildProfile(document);
  profiles.set(document.clauses, profile);
  return profile;
}

export function areLargelySame(first: Document, second: Document): boolean {
  const [a, b] = [profileOf(first).sketch, profileOf(second).sketch];
  let [inA, inB, shared] = [0, 0, 0];
  while (inA + inB - shared < SKETCH_SIZE && (inA < a.length || inB < b.length)) {
    const [x, y] = [a[inA] ?? Infinity, b[inB] ?? Infinity];
    if (x <= y) inA++;
    if (y <= x) inB++;
    if (x === y) shared++;
    if (inA + inB - shared === FIRST_LOOK.pairs && shared < FIRST_LOOK.shared) return false;
  }
  return (2 * shared) / (inA + inB) >= MIN_SHARED_PAIRS;
}

const isOwn = (name: string, own: Tally, other: Tally): boolean => (own.get(name) ?? 0) > 1.5 * (other.get(name) ?? 0);

function leadsWithItsOwn(own: Tally, other: Tally): boolean {
  const most = Math.max(...own.values());
  return [...own].some(([name, count]) => count === most && isOwn(name, own, other));
}

/** Ways in which `a` may be about something that `b` is not. One counts only when it holds in both directions. */
const LEANINGS: ((a: Profile, b: Profile) => boolean)[] = [
  (a, b) => leadsWithItsOwn(a.regions, b.regions),
  (a, b) => leadsWithItsOwn(a.currencies, b.currencies),
  (a, b) => a.countryCodes.some((code) => !b.countryCodes.includes(code)),
  (a, b) => a.pathWords.some((word) => isOwn(word, a.words, b.words) && !b.pathWords.includes(word)),
];

/** Weaker signs. They count between dated files with no ID in common, where a wrong grouping would hide one. */
const DOUBTS: typeof LEANINGS = [
  (a, b) => a.folderWords.some((word) => !b.pathWords.includes(word)),
  (a, b) => a.audience.some((word) => !b.audience.includes(word) && isOwn(word, a.words, b.words)),
];

/**
 * Whether two documents are for different people, however alike they read: their IDs or the places in their names
 * differ, or each dwells on a country, a currency or a subject from its path that the other does not.
 */
export function areForDifferentReaders(first: Document, second: Document): boolean {
  const [a, b] = [profileOf(first), profileOf(second)];
  if ((a.id && b.id && a.id !== b.id) || a.namedRegions !== b.namedRegions) return true;
  const couldHideOne = !(a.id && b.id) && [first, second].every((document) => startsOf(document).length > 0);
  return [...LEANINGS, ...(couldHideOne ? DOUBTS : [])].some((leans) => leans(a, b) && leans(b, a));
}
