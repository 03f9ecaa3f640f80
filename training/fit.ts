// Fits the scorer, the two chances and the thresholds on held-out questions, with the shipped int8 models.
import { writeFileSync } from 'node:fs';
import { quotesFor, ROOMS } from '../src/core/answers/quote/quote.ts';
import { chunkIndexOf, isSameClause } from '../src/core/documents/clause-at.ts';
import { MODELS } from '../src/core/models/manifest.ts';
import { chancesOf, confidenceFeatures } from '../src/core/ranking/confidence.ts';
import { rank, rankClauses, readChunks, readFinalists } from '../src/core/ranking/read.ts';
import { scored, WEIGHTS } from '../src/core/ranking/score.ts';
import type { Candidate, Choice, Features, Scored } from '../src/core/ranking/types.ts';
import { fitChance } from './fit-chance.ts';
import { fitContests, rounded } from './fitting.ts';
import { heldOutTrials, shows, type Trial } from './trials.ts';
import { trainingModels } from './workbench.ts';

/** Each strictness is the lowest threshold that refuses this share of the blind questions that have no answer. */
const REFUSED = { lenient: 0.7, balanced: 0.88, strict: 0.95 };
/** "Not covered" is said to no more than this share of the blind questions that have one. */
const DENIED = 0.06;
const COUNTS = { blind: 1, sighted: 1, twin: 1.5 };

const models = await trainingModels();
const trials = await heldOutTrials(models);
const weights = { ...WEIGHTS };

async function fitted<Rival extends Scored>(
  rivalsOf: (trial: Trial) => Rival[] | Promise<Rival[]>,
  isRight: (rival: Rival, trial: Trial) => boolean,
  keeps: (name: string) => boolean = () => true,
): Promise<Features> {
  const contests = [];
  for (const trial of trials.filter(({ answers }) => answers.length)) {
    const rivals = (await rivalsOf(trial)).map((rival) => ({
      features: Object.fromEntries(Object.entries(rival.features).filter(([name]) => keeps(name))),
      isRight: isRight(rival, trial),
    }));
    contests.push({ rivals, weight: COUNTS[trial.role] });
  }
  return fitContests(contests);
}

const holdsAnswer = ({ entry, chunk }: Candidate, { answers }: Trial): boolean =>
  answers.some(({ document, index }) => document === entry.document && chunkIndexOf(document, index) === chunk);
const isAnswer = (choice: Choice, { answers }: Trial): boolean =>
  answers.some((answer) => isSameClause(answer, choice));
const clausesOf = async ({ part, candidates }: Trial): Promise<Choice[]> =>
  rankClauses(part, await readChunks(part, candidates, models), weights);

weights.found = await fitted(({ candidates }) => candidates, holdsAnswer);
for (const trial of trials) trial.candidates = scored(trial.candidates, weights.found);
weights.read = await fitted(clausesOf, isAnswer);
// All else that is known of a finalist is in its share.
weights.reread = await fitted(
  async (trial) => readFinalists(trial.part, await clausesOf(trial), models),
  isAnswer,
  (name) => !(name in weights.read) || ['chunkLogit', 'clauseLogit'].includes(name),
);

const graded = [];
for (const trial of trials) {
  const { choices } = await rank(trial.part, trial.candidates, models, { weights });
  if (!choices.length || trial.part.places.length) continue;
  const isRight = shows(quotesFor(trial.part, choices, ROOMS.whole), trial.answers);
  graded.push({ ...trial, choices, isRight, features: confidenceFeatures(choices), weight: COUNTS[trial.role] });
}
const chances = {
  answers: fitChance(graded.map((trial) => ({ ...trial, isSo: trial.isRight }))),
  covered: fitChance(graded.map((trial) => ({ ...trial, isSo: trial.answers.length > 0 }))),
};

const judged = graded.map((trial) => ({
  ...trial,
  ...chancesOf(trial.choices, chances),
  isCovered: trial.answers.length > 0,
}));
const blind = judged.filter(({ role }) => role === 'blind');
const quantile = (values: number[], share: number): number =>
  rounded(values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? 0);
const ofUncovered = blind.flatMap(({ isCovered, answers }) => (isCovered ? [] : [answers]));
const thresholds = Object.fromEntries(
  Object.entries(REFUSED).map(([name, share]) => [name, quantile(ofUncovered, share)]),
);
const mayBeCovered = quantile(
  blind.flatMap(({ isCovered, covered }) => (isCovered ? [covered] : [])),
  DENIED,
);
writeFileSync(
  'src/core/ranking/fitted.json',
  `${JSON.stringify({ models: MODELS.map(({ id }) => id), weights, chances, thresholds, mayBeCovered }, null, 2)}\n`,
);

for (const [name, threshold] of Object.entries(thresholds)) {
  const percent = (group: typeof judged, test: (trial: (typeof judged)[number]) => boolean): string =>
    `${((100 * group.filter(test).length) / group.length).toFixed(1)}% of ${group.length}`;
  const reports = Object.keys(COUNTS).map((role) => {
    const own = judged.filter((trial) => trial.role === role);
    const right = percent(
      own.filter(({ isCovered }) => isCovered),
      ({ isRight, answers }) => isRight && answers >= threshold,
    );
    const refused = percent(
      own.filter(({ isCovered }) => !isCovered),
      ({ answers }) => answers < threshold,
    );
    return role === 'twin' ? `twins refused ${refused}` : `${role} right ${right}, refused ${refused}`;
  });
  console.log(`${name} (${threshold}): ${reports.join('; ')}`);
}
