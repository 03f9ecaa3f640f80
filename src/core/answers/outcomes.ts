// The steps that end a question's path, each with its kind of answer.
import { recognitionNotes } from '../documents/recognition.ts';
import type { Failure } from '../errors.ts';
import type { Library } from '../library/library.ts';
import { EMBEDDER, RERANKER } from '../models/manifest.ts';
import { likelyCategories } from '../ranking/categories.ts';
import { chunkOf } from '../ranking/search.ts';
import type { Candidate } from '../ranking/types.ts';
import { acrossVersions, ofOneVersion } from './across-versions.ts';
import { DISCLOSURES } from './disclosure.ts';
import type { Verdict } from './grade.ts';
import type { AskOptions } from './options.ts';
import { passagesOf } from './passages.ts';
import { leansOnContext } from './plan/follow-up.ts';
import { excerptOf, withNeeds } from './quote/excerpt.ts';
import { calculationNote, nextSteps, unreadNotes } from './quote/notes.ts';
import { quotesFor, ROOMS, type Room } from './quote/quote.ts';
import { citedExcerpts } from './text.ts';
import { blankAnswer, type Answer, type Excerpt, type PartAnswer, type PartEvidence, type Status } from './types.ts';
import type { Request } from './understand.ts';

const UNCHECKED_RESULTS = 3;

const REFUSALS = {
  unsure: 'These may answer, but Proviso is not sure. Read them before you rely on them.',
  related: 'Not covered: the policies touch on this, but no clause was found that answers it.',
  unrelated: 'Not covered: nothing in the policies is related to this.',
  foreign: 'Proviso reads English. Ask again in English.',
};

function quotesOf({ part, choices }: Verdict, { versions }: Library, room: Room): Excerpt[] {
  return quotesFor(part, ofOneVersion(choices, versions), room);
}

function opening(request: Request, status: Status, { contact = null }: AskOptions, excerpts: Excerpt[] = []): Answer {
  const { question, help, skipped } = request;
  return {
    ...blankAnswer(question, status),
    help: help ? { message: DISCLOSURES[help.disclosure].message, contact, excerpts } : null,
    notes: skipped.map((ask) => `Not looked for, so ask it on its own: ${ask}`),
  };
}

function searched(rankings: readonly Candidate[][]): Pick<Answer, 'categories' | 'passages'> {
  return { categories: [...new Set(rankings.flatMap(likelyCategories))], passages: passagesOf(rankings) };
}

const similarityOf = ({ choices }: Verdict): number => choices[0]?.evidence.similarity ?? 0;
const isRelated = (verdict: Verdict): boolean =>
  verdict.outcome === 'unsure' || similarityOf(verdict) >= EMBEDDER.cosines.related;

/** What to offer for the parts that were not answered, and what to do next. */
function offerFor(
  missed: Verdict[],
  request: Request,
  library: Library,
  options: AskOptions,
): Pick<Answer, 'closest' | 'owner' | 'notes'> {
  const unsure = missed.find(({ outcome }) => outcome === 'unsure');
  // Someone in trouble is offered no near misses.
  const nearest = request.isInAnotherLanguage
    ? undefined
    : (unsure ?? (request.help ? undefined : missed.find(isRelated)));
  const closest = nearest ? quotesOf(nearest, library, ROOMS.offered) : [];
  const isOnTopic = nearest && similarityOf(nearest) >= EMBEDDER.cosines.onTopic;
  const owner = (isOnTopic && closest[0]?.source.owner) || null;
  const steps = request.help || request.isInAnotherLanguage ? [] : nextSteps(options, owner !== null);
  return {
    closest,
    owner,
    notes: missed.length ? [...unreadNotes(request.documents, options.unreadFiles), ...steps] : [],
  };
}

function partAnswer({ part, confidence, outcome }: Verdict, excerpts: Excerpt[] = []): PartAnswer {
  return { question: part.label, confidence, excerpts, ...(outcome === 'unsure' && { unsure: true }) };
}

function evidenceOf(verdict: Verdict, library: Library): PartEvidence {
  const { part, chunks, outcome } = verdict;
  // A chunk that the reranker holds less likely than not to answer would only lead a writer astray.
  const likely = chunks.flatMap((chunk) =>
    'logit' in chunk && chunk.logit >= RERANKER.likelyAt && chunk.clauses.length
      ? [excerptOf(chunk.entry.document, chunk.clauses)]
      : [],
  );
  return {
    question: part.label,
    shape: part.shape,
    excerpts: outcome === 'answered' ? likely : quotesOf(verdict, library, ROOMS.offered),
  };
}

function withScanNotes(answer: Answer, { documents }: Library): Answer {
  const shown = [...citedExcerpts(answer), ...answer.closest, ...answer.conflicts.flatMap(({ excerpts }) => excerpts)];
  return { ...answer, notes: [...recognitionNotes(documents, shown), ...answer.notes] };
}

/** Adds what every graded answer carries: the passages, what other versions say, and any evidence for a writer. */
function completed(
  answer: Answer,
  request: Request,
  verdicts: Verdict[],
  library: Library,
  options: AskOptions,
): Answer {
  const asked = verdicts.filter(({ part }) => part !== request.help?.part);
  const withPassages = { ...answer, ...searched(verdicts.map(({ chunks }) => chunks)) };
  const whole = withScanNotes(
    acrossVersions(withPassages, library.versions, request.versions, options.unreadFiles),
    library,
  );
  if (!options.withEvidence) return whole;
  const told = (excerpt: Excerpt): Excerpt => {
    const document = library.get(excerpt.source.file)?.document;
    return document ? withNeeds(excerpt, document) : excerpt;
  };
  return {
    ...whole,
    parts: whole.parts.map((part) => ({ ...part, excerpts: part.excerpts.map(told) })),
    evidence: asked.map((verdict) => evidenceOf(verdict, library)),
  };
}

const leadingLine = (excerpts: readonly Excerpt[]): string | undefined =>
  excerpts.flatMap(({ lines }) => lines).find(({ role }) => role === 'answer')?.quote;

export function quote(request: Request, verdicts: Verdict[], library: Library, options: AskOptions): Answer {
  const answered = verdicts.filter(({ outcome }) => outcome === 'answered');
  const room = options.without?.includes('support') ? ROOMS.bare : answered.length > 1 ? ROOMS.shared : ROOMS.whole;
  const shown = (verdict?: Verdict): Excerpt[] =>
    verdict?.outcome === 'answered' ? quotesOf(verdict, library, room) : [];
  const helpVerdict = verdicts.find(({ part }) => part === request.help?.part);
  const answer = opening(request, 'answered', options, shown(helpVerdict));
  const helpLines = answer.help?.excerpts.flatMap(({ lines }) => lines.map((line) => line.quote)) ?? [];
  const asked = verdicts.filter((verdict) => verdict !== helpVerdict);
  // "How should I take this?" asks about the harassment itself, and any clause but the reporting one would belittle it.
  const isAboutIt = ({ part }: Verdict): boolean =>
    request.help?.disclosure === 'harassment' && helpLines.length > 0 && leansOnContext(part.label);
  const parts = asked
    .filter((verdict) => !isAboutIt(verdict))
    .map((verdict) => partAnswer(verdict, shown(verdict)))
    .filter(({ excerpts }) => !helpLines.includes(leadingLine(excerpts) ?? ''))
    // A disclosure in itself is no question that went unanswered.
    .filter(({ excerpts }) => excerpts.length || !helpVerdict || asked.length > 1);
  const offer = offerFor(
    asked.filter((verdict) => !answered.includes(verdict)),
    request,
    library,
    options,
  );
  const isWhole = parts.every(({ excerpts }) => excerpts.length) && !request.skipped.length;
  const note = calculationNote(
    request.question,
    parts.flatMap(({ excerpts }) => excerpts),
  );
  const notes = [...(note ? [note] : []), ...answer.notes, ...offer.notes];
  return completed(
    { ...answer, ...offer, status: isWhole ? 'answered' : 'partial', parts, notes },
    request,
    verdicts,
    library,
    options,
  );
}

export function refuse(request: Request, verdicts: Verdict[], library: Library, options: AskOptions): Answer {
  const asked = verdicts.filter(({ part }) => part !== request.help?.part);
  const offer = offerFor(asked, request, library, options);
  const unsure = offer.closest.length > 0 && asked.some(({ outcome }) => outcome === 'unsure');
  const hasRelated = verdicts.some(isRelated);
  const answer = opening(request, 'refused', options);
  const refusal: Answer = {
    ...answer,
    ...offer,
    unsure,
    reason: hasRelated ? 'no-answer' : 'nothing-related',
    message:
      REFUSALS[request.isInAnotherLanguage ? 'foreign' : unsure ? 'unsure' : hasRelated ? 'related' : 'unrelated'],
    parts: asked.map((verdict) => partAnswer(verdict)),
    notes: [...answer.notes, ...offer.notes],
  };
  return completed(refusal, request, verdicts, library, options);
}

export function unchecked(
  request: Request,
  found: Candidate[][],
  error: Failure,
  library: Library,
  options: AskOptions,
): Answer {
  const answer: Answer = {
    ...opening(request, 'failed', options),
    ...searched(found),
    reason: 'unchecked',
    message: 'These search results are unchecked: the model that judges whether they answer failed.',
    closest: (found[0] ?? []).slice(0, UNCHECKED_RESULTS).map((candidate) => {
      const { from, to } = chunkOf(candidate);
      return excerptOf(
        candidate.entry.document,
        Array.from({ length: to - from }, (_, offset) => from + offset),
      );
    }),
    error,
  };
  return withScanNotes(acrossVersions(answer, library.versions, request.versions, options.unreadFiles), library);
}

export function reply(request: Request, library: Library, options: AskOptions): Answer {
  const { question, smallTalk, documents, verbatim } = request;
  if (verbatim) {
    const excerpts = verbatim.map(({ document, clauses }) => excerptOf(document, clauses, clauses[0]));
    const notes = ['These clauses hold the words that you typed. Proviso understands only English.'];
    const answer = { ...blankAnswer(question, 'answered'), parts: [{ question, confidence: 1, excerpts }], notes };
    return acrossVersions(answer, library.versions, request.versions, options.unreadFiles);
  }
  const refusal = opening(request, 'refused', options);
  if (smallTalk === 'greeting')
    return {
      ...refusal,
      reason: 'greeting',
      message: 'Hello. Ask about your policies, and I will show the clause that answers.',
    };
  if (smallTalk === 'thanks') return { ...refusal, reason: 'greeting', message: 'You are welcome.' };
  if (!documents.length) {
    const message = library.chunkCount
      ? 'No policy in force matches what you chose to search. Widen the choice, or change the date.'
      : 'There are no documents yet. Add some policies, then ask again.';
    return acrossVersions({ ...refusal, reason: 'no-documents', message }, library.versions, request.versions);
  }
  const catalogue = documents
    .map(({ title, file, category }) => ({ title, file, category }))
    .sort((a, b) => (a.category ?? '').localeCompare(b.category ?? '') || a.title.localeCompare(b.title));
  const message =
    catalogue.length === 1 ? 'There is one policy in force.' : `There are ${catalogue.length} policies in force.`;
  return { ...blankAnswer(question, 'answered'), message, catalogue };
}
