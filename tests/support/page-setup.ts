import { ensureModels } from '../../src/node/models/setup.ts';
import { ensureShell } from '../../src/node/site/shell.ts';
import { findBrowser } from './browser.ts';

/** Once before all page tests. A script that uses this folder's helpers calls it too. */
export default async function setup(): Promise<void> {
  await ensureModels();
  ensureShell();
  findBrowser();
}
