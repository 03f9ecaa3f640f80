import type { Document } from '../../documents/types.ts';
import { termsOf } from '../../english/words.ts';
import type { Glossary } from '../../library/glossary.ts';
import type { Place } from '../../ranking/types.ts';

const SECTION_NUMBER =
  /(?:\b(?:section|clause|paragraph|para|article|part) |§ ?)(\d+(?:\.\d+)*)|^(\d+(?:\.\d+)+)(?=\W*$)/i;
const OVERVIEW_TERMS = new Set(
  termsOf(
    'policy tell explain describe summarise summarize summary overview show say says cover rules section company list',
  ),
);

const topicOf = (text: string): string[] =>
  [...new Set(termsOf(text).filter((term) => !OVERVIEW_TERMS.has(term)))].sort();
const withoutNumber = (heading: string): string => heading.replace(/^(?:section |article )?\d[\d.]*[\s:)-]+/i, '');

const MAX_REMEMBERED_NAMES = 100_000;
const rememberedTopics = new Map<string, string[]>();

/** Every question is held against every heading, and stemming them all anew is slow in a large library. */
function topicOfName(name: string): string[] {
  const topic = rememberedTopics.get(name) ?? topicOf(withoutNumber(name));
  if (rememberedTopics.size < MAX_REMEMBERED_NAMES) rememberedTopics.set(name, topic);
  return topic;
}

function idPattern({ documentId }: Document): RegExp | undefined {
  const pieces = documentId?.replace(/[-_ .]?v\d[\d.]*$/i, '').match(/\p{L}+|\d+/gu) ?? [];
  const isDistinctive = pieces.length > 1 && pieces.some((piece) => /\d/.test(piece));
  return isDistinctive ? new RegExp(`\\b${pieces.join('[-_ ./]?')}(?:[-_ .]?v\\d[\\d.]*)?\\b`, 'iu') : undefined;
}

/** Puts each policy's title in place of its ID, which means nothing to the models. */
export function spellOutIds(text: string, documents: readonly Document[]): string {
  if (!/\d/.test(text)) return text;
  return documents.reduce((spelled, document) => {
    const pattern = idPattern(document);
    return pattern ? spelled.replace(pattern, () => document.title) : spelled;
  }, text);
}

function placesWhere(documents: readonly Document[], fits: (heading: string) => boolean, isAddress = false): Place[] {
  return documents.flatMap((document) => {
    const sections = document.sections.flatMap(({ headings }, index) => (headings.some(fits) ? [index] : []));
    return sections.length ? [{ document, sections, isAddress }] : [];
  });
}

function numberedPlaces(text: string, documents: readonly Document[]): Place[] | undefined {
  const match = SECTION_NUMBER.exec(text);
  const number = match?.[1] ?? match?.[2];
  if (!match || !number) return undefined;
  const rest = topicOf(text.replace(match[0], ' '));
  const named = documents.filter(({ title }) => rest.every((term) => termsOf(title).includes(term)));
  return placesWhere(
    named,
    (heading) => /^(?:section |article |§ ?)?(\d+(?:\.\d+)*)/i.exec(heading)?.[1] === number,
    true,
  );
}

/** The places whose title, heading or section number is all that the text holds. */
export function placesNamed(text: string, documents: readonly Document[], { commonTerms }: Glossary): Place[] {
  const numbered = numberedPlaces(text, documents);
  if (numbered) return numbered;
  const topic = topicOf(text);
  if (!topic.length) return [];
  const isSame = (terms: string[]): boolean =>
    terms.length === topic.length && terms.every((term, at) => term === topic[at]);
  const isTopic = (name: string): boolean => isSame(topicOfName(name));
  const isTopicWithCommonTerms = (name: string): boolean =>
    isSame(topicOfName(name).filter((term) => topic.includes(term) || !commonTerms.has(term)));
  const titled = (fits: (name: string) => boolean): Place[] =>
    documents
      .filter(({ title, file }) => fits(title) || fits(file.replace(/^.*\/|\.\w+$/g, '')))
      .map((document) => ({ document, sections: [...document.sections.keys()], isAddress: true }));
  const searches = [() => titled(isTopic), () => titled(isTopicWithCommonTerms), () => placesWhere(documents, isTopic)];
  return searches.reduce<Place[]>((found, search) => (found.length ? found : search()), []);
}
