// `npm run build` is `proviso publish`, for data/ into dist/ unless its flags say otherwise.
import { wasTakenByNpm } from '../src/node/cli/command.ts';

const isGiven = (flag: string): boolean =>
  wasTakenByNpm(flag.slice(2)) || process.argv.some((arg) => arg.split('=')[0] === flag);
const defaults = Object.entries({ '--docs': 'data', '--out': 'dist' }).filter(([flag]) => !isGiven(flag));
process.argv.splice(2, 0, 'publish', ...defaults.flat());
await import('../src/node/cli/main.ts');
