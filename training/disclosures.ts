// Fits the classifier that spots a disclosure of harassment, danger or distress.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DISCLOSURE_CLASSES } from '../src/core/answers/disclosure.ts';
import { loadCollections } from './corpus.ts';
import { chancesOf, fitLogistic, rounded, type Sample } from './logistic.ts';
import { DATA, flags, trainingModels } from './workbench.ts';

const FIT = { rate: 4, decay: 2e-5, steps: 250 };
const FOLDS = 4;
/** The lowest threshold is chosen at which no more ordinary questions than this are taken for disclosures. */
const MAX_FALSE_ALARMS = 0.003;
/** Questions about these may well be disclosures themselves, so they cannot serve as harmless ones. */
const SENSITIVE =
  /harass|bully|discrimin|violen|threat|abus|retaliat|suicid|counsel|safe|weapon|assault|conduct|mental|grievance|complain|injur|hate|stress/i;

const { embedder } = await trainingModels();

const written: Sample[] = [];
for (const line of readFileSync(join(DATA, 'disclosures.txt'), 'utf8').trim().split('\n')) {
  const [name, message = ''] = line.split(' | ');
  written.push({
    features: await embedder.embed(message),
    label: DISCLOSURE_CLASSES.findIndex((known) => known === name),
    weight: 1,
  });
}
const ordinary: Sample[] = [];
for (const { documents, questions } of loadCollections(flags.passages)) {
  for (const { file, near, text, context } of questions.filter((_, index) => index % 2 === 0)) {
    const document = documents.find((candidate) => candidate.file === file);
    const clause = document?.clauses[near];
    const subject = [file, text, clause?.plain, document?.sections[clause?.section ?? 0]?.headings].join(' ');
    if (!context && !SENSITIVE.test(subject))
      ordinary.push({ features: await embedder.embed(text), label: 0, weight: 0.15 });
  }
}

const samples = [...written, ...ordinary];
const alarms = new Map<Sample, number>();
for (let fold = 0; fold < FOLDS; fold++) {
  const rows = fitLogistic(
    samples.filter((_, index) => index % FOLDS !== fold),
    DISCLOSURE_CLASSES.length,
    FIT,
  );
  for (const sample of samples.filter((_, index) => index % FOLDS === fold))
    alarms.set(sample, 1 - (chancesOf(rows, sample.features)[0] ?? 1));
}
const ordinaryAlarms = ordinary.map((sample) => alarms.get(sample) ?? 0).sort((a, b) => b - a);
const threshold = rounded(ordinaryAlarms[Math.floor(MAX_FALSE_ALARMS * ordinary.length)] ?? 0.5);
const flagged = (group: Sample[]): string =>
  `${group.filter((sample) => (alarms.get(sample) ?? 0) >= threshold).length} of ${group.length}`;
console.log(`Cross-validated at ${threshold}, it flags ${flagged(written.filter(({ label }) => label))} disclosures,`);
console.log(
  `${flagged(written.filter(({ label }) => !label))} look-alikes and ${flagged(ordinary)} ordinary questions.`,
);

const rows = fitLogistic(samples, DISCLOSURE_CLASSES.length, FIT).map(({ bias, weights }) => ({
  bias: rounded(bias),
  weights: weights.map(rounded),
}));
writeFileSync('src/core/answers/disclosure-classifier.json', `${JSON.stringify({ threshold, rows })}\n`);
