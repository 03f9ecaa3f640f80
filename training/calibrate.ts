// Fits the clause ranking, the confidence and the thresholds on held-out documents, with the shipped int8 model.
import { writeFileSync } from 'node:fs';
import { rankClauses } from '../src/core/answers/compose/choices.ts';
import { clausesRead, type ClauseRead } from '../src/core/answers/compose/features.ts';
import {
  finalistFeatures,
  rankFinalists,
  readFinalists,
  type Finalist,
} from '../src/core/answers/compose/finalists.ts';
import { featuresOf } from '../src/core/answers/grade.ts';
import { dot, sigmoid } from '../src/core/models/vectors.ts';
import { loadCollections } from './corpus.ts';
import { fitBinary, rounded } from './logistic.ts';
import { fitRanking } from './ranking.ts';
import { heldOutTrials, type Trial } from './trials.ts';
import { flags, ownShare, trainingModels } from './workbench.ts';

/** Each strictness is the lowest threshold that refuses this share of the held-out twins. */
const TWINS_REFUSED = { lenient: 0.4, balanced: 2 / 3, strict: 0.85 };
/** Most trials have no answer, by design. Confidence assumes that this share of real questions has one. */
const ANSWERABLE_SHARE = 0.75;
const NEAR_MISS_WEIGHT = 2;
const CALIBRATION_BINS = 5;

const models = await trainingModels();
const trials: Trial[] = [];
for (const collection of loadCollections(flags.passages)) {
  const questions = ownShare(collection.questions.filter(({ file }) => collection.heldOutFiles.has(file)));
  trials.push(...(await heldOutTrials(collection.documents, questions, models)));
}

function answers({ question, role }: Trial, { document, index }: ClauseRead): boolean {
  return role === 'answerable' && document.file === question.file && question.answeredBy.includes(index);
}

const contests = trials.map((trial) =>
  clausesRead(trial.evidence, trial.part).map((clause) => ({ ...clause, answers: answers(trial, clause) })),
);
const clauseWeights = fitRanking(contests).map(rounded);

const finals = [];
for (const trial of trials) {
  const choices = rankClauses(trial.evidence, trial.part, clauseWeights);
  finals.push({ trial, choices, finalists: await readFinalists(choices, trial.part, models) });
}
const finalContests = finals.map(({ trial, finalists }) =>
  finalists.map((finalist) => ({ features: finalistFeatures(finalist), answers: answers(trial, finalist) })),
);
const finalistWeights = fitRanking(finalContests).map(rounded);

const answerable = trials.filter(({ role }) => role === 'answerable').length;
const unanswerableWeight = ((1 - ANSWERABLE_SHARE) / ANSWERABLE_SHARE) * (answerable / (trials.length - answerable));

const graded = finals.map(({ trial, choices, finalists }) => {
  const ranked = rankFinalists(finalists, finalistWeights);
  const leader = ranked[0] as Finalist;
  const isRight = leader.evidence.clauses.some((index) => answers(trial, { ...leader, index }));
  const weight = trial.role === 'answerable' ? 1 : unanswerableWeight;
  return { role: trial.role, weight, isFirst: answers(trial, leader), isRight, features: featuresOf(ranked, choices) };
});

// What tells an answer from a near miss is learned where most trials have none, and then scaled to real use.
const direction = fitBinary(
  graded.map(({ features, isRight, role }) => ({
    features,
    label: Number(isRight),
    weight: role === 'near miss' ? NEAR_MISS_WEIGHT : 1,
  })),
);
const [shift = 0, scale = 1] = fitBinary(
  graded.map(({ features, isRight, weight }) => ({
    features: [1, dot(features, direction)],
    label: Number(isRight),
    weight,
  })),
);
const confidenceWeights = direction.map((weight, index) => rounded(scale * weight + (index ? 0 : shift)));

const outcomes = graded.map((outcome) => ({ ...outcome, chance: sigmoid(dot(outcome.features, confidenceWeights)) }));
type Outcomes = typeof outcomes;
const twinChances = outcomes.flatMap(({ role, chance }) => (role === 'twin' ? [chance] : [])).sort((a, b) => a - b);
const thresholds = Object.fromEntries(
  Object.entries(TWINS_REFUSED).map(([name, share]) => [
    name,
    rounded(twinChances[Math.floor(share * twinChances.length)] ?? 0.5),
  ]),
);

const weightOf = (group: Outcomes): number => group.reduce((sum, { weight }) => sum + weight, 0);
const percent = (group: Outcomes, test: (outcome: Outcomes[number]) => boolean): number =>
  Math.round((100 * weightOf(group.filter(test))) / weightOf(group));
const ofRole = (role: Trial['role']): Outcomes => outcomes.filter((outcome) => outcome.role === role);
const roles = ['answerable', 'near miss', 'twin'] as const;
console.log(roles.map((role) => `${role}: ${ofRole(role).length}`).join(', '));
console.log(`Right passage first: ${percent(ofRole('answerable'), ({ isRight }) => isRight)}%`);
console.log(`Right clause first: ${percent(ofRole('answerable'), ({ isFirst }) => isFirst)}%`);
for (const [name, threshold] of Object.entries(thresholds)) {
  const refused = roles.map((role) => `${percent(ofRole(role), ({ chance }) => chance < threshold)}% ${role}`);
  console.log(`${name} (${threshold}) refuses ${refused.join(', ')}`);
}
for (let bin = 0; bin < CALIBRATION_BINS; bin++) {
  const group = outcomes.filter(({ chance }) => Math.floor(chance * CALIBRATION_BINS) === bin);
  const right = percent(group, ({ isRight }) => isRight);
  console.log(`Confidence from ${bin / CALIBRATION_BINS}: ${right}% of ${group.length} are right`);
}
writeFileSync(
  'src/core/answers/calibration.json',
  `${JSON.stringify({ clauseWeights, finalistWeights, confidenceWeights, thresholds })}\n`,
);
