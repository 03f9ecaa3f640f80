import { expect, test } from 'vitest';
import { loadModels } from '../../src/node/models/load.ts';
import { ensureModels } from '../../src/node/models/setup.ts';
import { estimate } from '../summary.ts';
import { judgeSentences, withheldAmong } from './labelled-sentences.ts';

// The held-out sentences are only measured: a gate on them would invite tuning on them.
test('on the tuning sentences, the checks catch nine corruptions in ten, and withhold at most one faithful in ten', async () => {
  await ensureModels();
  const judged = await judgeSentences('tuning', (await loadModels()).embedder);
  expect(judged.length).toBeGreaterThanOrEqual(200);
  expect(estimate(withheldAmong(judged, Boolean)).value).toBeGreaterThanOrEqual(90);
  expect(estimate(withheldAmong(judged, (corruption) => !corruption)).value).toBeLessThanOrEqual(10);
});
