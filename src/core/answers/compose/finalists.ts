// A clause borrows credit from its neighbours while its chunk is read whole. The likeliest are therefore read again, alone.
import { leadsOf } from '../../documents/chunks.ts';
import type { Models, Passage } from '../../models/types.ts';
import { dot, softmax } from '../../models/vectors.ts';
import calibration from '../calibration.json' with { type: 'json' };
import type { Part } from '../plan/plan.ts';
import { clauseOf, type Choice } from './choices.ts';

export interface Finalist extends Choice {
  /** The grader's logit for this clause alone, and its cosine to the question. */
  alone: { logit: number; similarity: number };
}

const MAX_FINALISTS = 4;
/** A clause less likely than this, relative to the leader, next to never overtakes it. */
const FINALIST_SHARE = 0.02;

/** Rows name their own columns, so they need no header. */
function passageOf(choice: Choice): Passage & { nearestHeading: string } {
  const { document, index } = choice;
  const headings = [document.title, ...(document.sections[clauseOf(choice).section]?.headings ?? [])];
  const leads = leadsOf(document.clauses, index).filter((lead) => document.clauses[lead]?.kind !== 'header');
  return {
    heading: headings.join(' > '),
    nearestHeading: headings.at(-1) ?? '',
    clauses: [...leads.slice(-1), index].map((at) => document.clauses[at]?.plain ?? ''),
  };
}

/** The first few of `choices`, in their order. */
export async function readFinalists(
  choices: readonly Choice[],
  { query, wordings }: Part,
  { embedder, reranker }: Models,
): Promise<Finalist[]> {
  const asked = await embedder.embed(wordings[0] ?? query.text);
  const read = async (choice: Choice): Promise<Finalist> => {
    const { nearestHeading, ...passage } = passageOf(choice);
    const [{ logit }, vector] = await Promise.all([
      reranker.read(query, passage),
      embedder.embed(`${nearestHeading}. ${passage.clauses.join(' ')}`),
    ]);
    return { ...choice, alone: { logit, similarity: dot(asked, vector) } };
  };
  const least = FINALIST_SHARE * (choices[0]?.share ?? 0);
  return Promise.all(choices.filter(({ share }, place) => place < MAX_FINALISTS && share >= least).map(read));
}

/** A finalist whose grade rests on its chunk, for when it is not read again. */
export const unread = (choice: Choice): Finalist => ({ ...choice, alone: choice.evidence });

/** In the order of `finalistWeights` in calibration.json. */
export function finalistFeatures({ share, penalty, alone }: Finalist): number[] {
  return [Math.log(share / penalty), alone.logit, 10 * alone.similarity];
}

/** Shares out again what the finalists hold between them, and puts the likeliest first. */
export function rankFinalists(finalists: readonly Finalist[], weights = calibration.finalistWeights): Finalist[] {
  const held = finalists.reduce((sum, { share }) => sum + share, 0);
  const shares = softmax(finalists.map((one) => dot(finalistFeatures(one), weights) + Math.log(one.penalty)));
  return finalists.map((one, at) => ({ ...one, share: held * (shares[at] ?? 0) })).sort((a, b) => b.share - a.share);
}
