// Everything that ranks a chunk or a clause. score.ts weighs these, and no weight is set by hand.
import { embeddedText } from '../documents/chunks.ts';
import { clauseOf, embeddedClause, paragraphOf, pathOf, type ClauseAt } from '../documents/clause-at.ts';
import type { Chunk, Document } from '../documents/types.ts';
import { countriesIn } from '../english/countries.ts';
import * as cues from '../english/cues.ts';
import { fitsQuestion } from '../english/ranges.ts';
import { termsOf, wordsOf } from '../english/words.ts';
import { softmax } from '../models/vectors.ts';
import { COSINE_SCALE } from './score.ts';
import type { Evidence, Features, Inquiry, Match } from './types.ts';

/** An inquiry, with what several features need of it. */
export interface Asked extends Inquiry {
  terms: Set<string>;
  phrases: string[];
  countries: string[];
  wantsFigure: boolean;
}

/** Each two neighbouring terms. */
export const phrasesOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]} ${term}`);

export function askedIn(inquiry: Inquiry): Asked {
  const { context, text } = inquiry.query;
  const whole = `${context} ${text}`;
  return {
    ...inquiry,
    terms: new Set(termsOf(whole)),
    phrases: phrasesOf(termsOf(text)),
    countries: countriesIn(whole),
    wantsFigure: cues.asksForFigure(text),
  };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
const shareAsked = (text: string, { terms }: Asked): number => mean(termsOf(text).map((term) => +terms.has(term)));

/** How much of the question a text holds, where a rare term counts for more than a common one. */
function coverOf(text: string, { rarities }: Match): { share: number; rarestHeld: number; rarestLacked: number } {
  const terms = new Set(termsOf(text));
  const held = [...rarities].map(([term, rarity]) => (terms.has(term) ? rarity : 0));
  const lacked = [...rarities].map(([term, rarity]) => (terms.has(term) ? 0 : rarity));
  return {
    share: mean(held) / (mean([...rarities.values()]) || 1),
    rarestHeld: Math.max(0, ...held),
    rarestLacked: Math.max(0, ...lacked),
  };
}

function isOfAnotherCountry(text: string, asked: Asked): boolean {
  const named = countriesIn(text);
  return named.length > 0 && !named.some((country) => asked.countries.includes(country));
}

/** Known once a chunk is found. */
export function chunkFeatures(match: Match, asked: Asked): Features {
  const { entry, chunk, cosines, cosinesOfDocument } = match;
  const { document } = entry;
  const { section, from, to } = document.chunks[chunk] as Chunk;
  const path = pathOf({ document, index: from });
  const address = [document.file, ...path].join(' ');
  const ofSection = cosinesOfDocument.filter((_, at) => document.chunks[at]?.section === section);
  const characters = (document.clauses[to - 1]?.end ?? 0) - (document.clauses[from]?.start ?? 0);
  const cover = coverOf(embeddedText(document, document.chunks[chunk] as Chunk), match);
  return {
    cosine: COSINE_SCALE * (cosines[0] ?? 0),
    cosineOfLastWording: COSINE_SCALE * (cosines.at(-1) ?? 0),
    placeByMeaning: Math.log1p(match.placeByMeaning),
    keywords: match.keywords,
    coverOfChunk: cover.share,
    rarestInChunk: cover.rarestHeld,
    rarestLacked: cover.rarestLacked,
    cosineOfSection: COSINE_SCALE * mean(ofSection),
    cosineOfDocument: COSINE_SCALE * mean(cosinesOfDocument.toSorted((a, b) => b - a).slice(0, 3)),
    titleAsked: shareAsked(document.title, asked),
    headingAsked: shareAsked(path.at(-1) ?? '', asked),
    isNamed: +asked.places.some((place) => place.document.file === document.file && place.sections.includes(section)),
    isOfAskedCountry: +countriesIn(address).some((country) => asked.countries.includes(country)),
    isPageOfAnotherCountry: +isOfAnotherCountry(`${document.file} ${document.title}`, asked),
    isSectionOfAnotherCountry: +isOfAnotherCountry(path.slice(1).join(' '), asked),
    folderDepth: Math.log(document.file.split('/').length),
    chunkSize: Math.log1p(characters / 100),
  };
}

/** A worked example echoes the question's wording, but its numbers are someone else's. */
function isWorkedExample(document: Document, index: number): boolean {
  const { plain, section, lead } = clauseOf({ document, index });
  if (!/\d/.test(plain)) return false;
  const [first] = paragraphOf(document, index);
  const openers = [...document.clauses.slice(first, index + 1), document.clauses[lead ?? -1]];
  return [...openers.map((clause) => clause?.plain), document.sections[section]?.headings.at(-1)].some((text) =>
    cues.opensExample(text ?? ''),
  );
}

const BARE_LINK = /^\W*\[[^\]]*\]\([^)]*\)\W*$/;

/** A bare link, a heading with nothing under it, or "tbd". */
export function saysNothing(at: ClauseAt): boolean {
  const { start, end, plain } = clauseOf(at);
  const { text } = at.document;
  const isHeading = /^#+ /.test(text.slice(text.lastIndexOf('\n', start) + 1, start + 7));
  return (
    (isHeading && cues.onlyNamesTopic(plain)) || BARE_LINK.test(text.slice(start, end)) || cues.isPlaceholder(plain)
  );
}

/** Known once the reranker has read the clause's chunk. `position` counts among the clauses that it read there. */
export function clauseFeatures(evidence: Evidence, position: number, asked: Asked): Features {
  const at = { document: evidence.entry.document, index: evidence.clauses[position] ?? 0 };
  const { plain, kind } = clauseOf(at);
  const terms = termsOf(plain);
  const hasFigure = cues.holdsFigure(plain);
  const fits = fitsQuestion(plain, asked.query.text);
  const cover = coverOf(embeddedClause(at), evidence);
  return {
    chunkLogit: evidence.logit,
    clauseLogit: evidence.clauseLogits[position] ?? 0,
    shareOfChunk: Math.log(softmax(evidence.clauseLogits)[position] ?? 1),
    termsHeld: mean([...asked.terms].map((term) => +terms.includes(term))),
    coverOfClause: cover.share,
    rarestInClause: cover.rarestHeld,
    holdsAskedPhrase: +phrasesOf(terms).some((phrase) => asked.phrases.includes(phrase)),
    holdsFigure: +hasFigure,
    holdsWantedFigure: +(hasFigure && asked.wantsFigure),
    rangeFits: fits === undefined ? 0 : fits ? 1 : -1,
    position: Math.log1p(position),
    clauseSize: Math.log1p(wordsOf(plain).length),
    isListed: +(kind !== 'sentence'),
    statesRule: +cues.statesRule(plain),
    isPreamble: +cues.isPreamble(plain),
    isWorkedExample: +(!asked.terms.has('exampl') && isWorkedExample(at.document, at.index)),
    pointsElsewhere: +cues.pointsElsewhere(plain),
    // Whoever names only a topic wants its main rule, which tends to come early and to hold a figure.
    figureOfTopic: +(asked.isTopic && hasFigure),
    positionInTopic: asked.isTopic ? Math.log1p(position) : 0,
  };
}

/** Known once the clause has been read again by itself. */
export function finalistFeatures(share: number, logit: number, cosine: number): Features {
  return { shareBefore: Math.log(share), logitAlone: logit, cosineAlone: COSINE_SCALE * cosine };
}
