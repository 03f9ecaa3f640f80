import { expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { literalPart } from '../answers/plan/plan.ts';
import disclosures from '../answers/disclosure-classifier.json' with { type: 'json' };
import { EMBEDDER, MODELS } from '../models/manifest.ts';
import { confidenceFeatures } from './confidence.ts';
import fitted from './fitted.json' with { type: 'json' };
import { rank } from './read.ts';
import { search } from './search.ts';

it('was fitted for the models that ship', () => {
  expect(fitted.models).toEqual(MODELS.map(({ id }) => id));
  expect(disclosures.embedder).toBe(EMBEDDER.id);
});

it('has a weight for every feature, and none for a feature that is gone', async () => {
  const inquiry = literalPart('What is the hotel limit?');
  const library = await fakeLibrary({ 'a.md': '# Travel\n\nThe hotel limit is $200.' });
  const candidates = await search(inquiry, library, fakeModels.embedder, { files: ['a.md'] });
  const { choices } = await rank(inquiry, candidates, fakeModels);
  const names = (features) => Object.keys(features).sort();
  expect(names(fitted.weights.found)).toEqual(names(candidates[0].features));
  expect(names({ ...fitted.weights.read, ...fitted.weights.reread })).toEqual(names(choices[0].features));
  for (const factors of Object.values(fitted.chances))
    expect(Object.values(factors).map(names)).toEqual(Object.values(confidenceFeatures(choices)).map(names));
});
