// `npm test` fetches the models and runs Vitest, which takes any further arguments. Page tests find their own browser.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describeFailure, toFailure } from '../src/core/errors.ts';
import { showProgress, warn } from '../src/node/cli/terminal.ts';
import { packageRoot } from '../src/node/folders.ts';
import { ensureModels } from '../src/node/models/setup.ts';
import { OTHER_BROWSERS } from '../tests/support/other-browsers.ts';

try {
  await ensureModels(showProgress);
  const vitest = join(packageRoot(), 'node_modules', 'vitest', 'vitest.mjs');
  const { status } = spawnSync(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
    cwd: packageRoot(),
    stdio: 'inherit',
  });
  for (const { name, packages, start } of OTHER_BROWSERS) {
    if (!start) warn(`${name} is not installed, so its test was skipped. On Debian: apt-get install ${packages}`);
  }
  process.exitCode = status ?? 1;
} catch (error) {
  warn(describeFailure(toFailure(error)));
  process.exitCode = 1;
}
