// Remarks on the asker's job, family or day, which change nothing in what answers a question.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Split } from './corpus.ts';
import { DATA } from './workbench.ts';

const HELD_OUT_ONE_IN = 6;

export function remarks(split: Split): string[] {
  const lines = readFileSync(join(DATA, 'remarks.txt'), 'utf8').trim().split('\n');
  return lines.filter((_, at) => (at % HELD_OUT_ONE_IN === 0) === (split === 'held-out'));
}
