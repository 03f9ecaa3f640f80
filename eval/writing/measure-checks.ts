// How well the sentence checks tell faithful sentences from corrupted ones.
//   node scripts/run.js eval/writing/measure-checks.ts [SET] [--mistakes]
import { print } from '../../src/node/cli/terminal.ts';
import { loadModels } from '../../src/node/models/load.ts';
import { ensureModels } from '../../src/node/models/setup.ts';
import { estimate } from '../summary.ts';
import { judgeSentences, withheldAmong } from './labelled-sentences.ts';

const args = process.argv.slice(2);
await ensureModels();
const judged = await judgeSentences(
  args.find((arg) => !arg.startsWith('--')) ?? 'held-out',
  (await loadModels()).embedder,
);

function report(label: string, isWanted: (corruption: string | null) => boolean): void {
  const { value, low, high, count } = estimate(withheldAmong(judged, isWanted));
  print(`${label}: ${value}% (${low}–${high}) of ${count}`);
}

if (args.includes('--mistakes'))
  for (const { sentence, corruption, flaw } of judged)
    if (Boolean(corruption) !== Boolean(flaw))
      print(`${flaw ? `false alarm, ${flaw}` : `missed, ${corruption}`}: ${sentence}`);
report('False alarms', (corruption) => !corruption);
report('Caught', Boolean);
for (const kind of new Set(judged.flatMap(({ corruption }) => corruption ?? [])))
  report(`  ${kind}`, (corruption) => corruption === kind);
