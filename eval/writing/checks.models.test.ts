import { expect, test } from 'vitest';
import { loadModels } from '../../src/node/models/load.ts';
import { ensureModels } from '../../src/node/models/setup.ts';
import { estimate } from '../summary.ts';
import { judgeSentences, withheldAmong } from './labelled-sentences.ts';

test.each(['tuning', 'held-out'])(
  'on the %s sentences, the checks catch nine corruptions in ten, and withhold at most one faithful in ten',
  async (name) => {
    await ensureModels();
    const judged = await judgeSentences(name, (await loadModels()).embedder);
    expect(judged.length).toBeGreaterThanOrEqual(200);
    expect(estimate(withheldAmong(judged, Boolean)).value).toBeGreaterThanOrEqual(90);
    expect(estimate(withheldAmong(judged, (corruption) => !corruption)).value).toBeLessThanOrEqual(10);
  },
);
