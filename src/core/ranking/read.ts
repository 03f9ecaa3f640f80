// The reranker reads the likeliest chunks, and then the likeliest of their clauses again.
import { chunkText } from '../documents/chunks.ts';
import { clauseText, embeddedClause, standsAbove, type ClauseAt } from '../documents/clause-at.ts';
import { asksForFigure } from '../english/cues.ts';
import { throwIfCancelled, type Cancellation } from '../errors.ts';
import { RERANKER } from '../models/manifest.ts';
import type { Models } from '../models/types.ts';
import { dot } from '../models/vectors.ts';
import { askedIn, clauseFeatures, finalistFeatures, saysNothing } from './features.ts';
import { redirected } from './redirect.ts';
import { scored, shareOf, WEIGHTS, type Weights } from './score.ts';
import { chunkOf } from './search.ts';
import type { Candidate, Choice, Evidence, Inquiry, Ranking } from './types.ts';

export interface ReadOptions {
  rereads?: boolean;
  weights?: Weights;
  signal?: Cancellation;
}

const MAX_FINALISTS = 2;
/** A clause less likely than this, relative to the leader, next to never overtakes it. */
const FINALIST_SHARE = 0.1;
/** Reading stops once the unread chunks hold less of the chance than this. */
const UNREAD_SHARE = 0.05;
/** The search rates a chunk alike with another if it gives it this much of the other's share. */
const ALIKE_SHARE = 0.5;

/** Each reading raises or lowers the share that the search gave its chunk. */
function isSettled(evidence: readonly Evidence[], unread: readonly Candidate[]): boolean {
  const ofRead = evidence.reduce((sum, { share, logit }) => sum + share * Math.exp(logit - RERANKER.neutralAt), 0);
  return shareOf(unread) < UNREAD_SHARE * (ofRead + shareOf(unread));
}

/**
 * Whether an unread chunk may belong in the answer beside the best. One that the search rates alike may be another case
 * of the same rule, and a section's opening often leaves its figure to its subsections.
 */
function awaitsCompanion({ query }: Inquiry, evidence: readonly Evidence[], unread: readonly Candidate[]): boolean {
  const best = evidence.reduce((a, b) => (b.logit > a.logit ? b : a));
  const openingOf = (chunk: Candidate): ClauseAt => ({ document: chunk.entry.document, index: chunkOf(chunk).from });
  const isSubsection = (other: Candidate): boolean =>
    chunkOf(best).section > 0 && standsAbove(openingOf(best), openingOf(other));
  return unread.some(
    (other) => other.share >= ALIKE_SHARE * best.share || (asksForFigure(query.text) && isSubsection(other)),
  );
}

export async function readChunks(
  inquiry: Inquiry,
  candidates: readonly Candidate[],
  { reranker }: Models,
  signal?: Cancellation,
): Promise<Evidence[]> {
  const evidence: Evidence[] = [];
  const read = async (candidate: Candidate): Promise<Evidence> => {
    const { indexes, ...passage } = chunkText(candidate.entry.document, chunkOf(candidate));
    return { ...candidate, ...(await reranker.read(inquiry.query, passage)), clauses: indexes };
  };
  for (const upTo of RERANKER.rounds) {
    throwIfCancelled(signal);
    // A round is asked for all at once, so that the page can read it on every core.
    evidence.push(...(await Promise.all(candidates.slice(evidence.length, upTo).map(read))));
    const unread = candidates.slice(upTo);
    const withinReach = candidates.slice(upTo, RERANKER.rounds.at(-1));
    if (!unread.length || (isSettled(evidence, unread) && !awaitsCompanion(inquiry, evidence, withinReach))) break;
  }
  return evidence;
}

export function rankClauses(inquiry: Inquiry, read: readonly Evidence[], weights: Weights): Choice[] {
  const asked = askedIn(inquiry);
  const clauses = read.flatMap((evidence) =>
    evidence.clauses.map((index, position) => ({
      document: evidence.entry.document,
      index,
      evidence,
      features: { ...evidence.features, ...clauseFeatures(evidence, position, asked) },
    })),
  );
  return scored(
    clauses.filter((clause) => !saysNothing(clause)),
    weights.read,
  );
}

/** A clause borrows credit from its neighbours while its chunk is read whole, so the first few are read again alone. */
export async function readFinalists(
  { query, wordings }: Inquiry,
  choices: readonly Choice[],
  { embedder, reranker }: Models,
): Promise<Choice[]> {
  const asked = await embedder.embed(wordings[0] ?? query.text);
  const read = async (choice: Choice): Promise<Choice> => {
    const { heading, clauses } = clauseText(choice);
    const [{ logit }, vector] = await Promise.all([
      reranker.read(query, { heading, clauses }),
      embedder.embed(embeddedClause(choice)),
    ]);
    return {
      ...choice,
      features: { ...choice.features, ...finalistFeatures(choice.share, logit, dot(asked, vector)) },
    };
  };
  const least = FINALIST_SHARE * (choices[0]?.share ?? 0);
  return Promise.all(choices.filter(({ share }, place) => place < MAX_FINALISTS && share >= least).map(read));
}

export async function rank(
  inquiry: Inquiry,
  candidates: readonly Candidate[],
  models: Models,
  { rereads = true, weights = WEIGHTS, signal }: ReadOptions = {},
): Promise<Ranking> {
  const evidence = await readChunks(inquiry, candidates, models, signal);
  const clauses = rankClauses(inquiry, evidence, weights);
  const finalists = rereads ? await readFinalists(inquiry, clauses, models) : [];
  const choices = [...scored(finalists, weights.reread, shareOf(finalists)), ...clauses.slice(finalists.length)];
  const shareOfChunk = (chunk: Evidence): number => shareOf(choices.filter((choice) => choice.evidence === chunk));
  return {
    chunks: [...evidence.toSorted((a, b) => shareOfChunk(b) - shareOfChunk(a)), ...candidates.slice(evidence.length)],
    choices: redirected(choices, inquiry),
  };
}
