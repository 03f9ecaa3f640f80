// npm runs this before it packs, and when it installs from a git URL. It writes what the package ships.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../../src/node/folders.ts';
import { ensureShell } from '../../src/node/site/shell.ts';

/** npm also runs it after installing a clone's own dependencies, where everything runs from the source. */
function isInstallingClone(): boolean {
  const { npm_command, npm_config_global, npm_config_local_prefix = '', INIT_CWD = '' } = process.env;
  const isInstalling = npm_command === 'install' || npm_command === 'ci';
  const isHere = [npm_config_local_prefix, INIT_CWD].includes(packageRoot());
  return isInstalling && isHere && npm_config_global !== 'true';
}

if (!isInstallingClone()) {
  const { writeBundle } = await import('./bundle.ts');
  const { writeDeclarations } = await import('./declarations.ts');
  const { copyRuntimes } = await import('./runtimes.ts');
  const folder = join(packageRoot(), 'bundle');
  await rm(folder, { recursive: true, force: true });
  await writeBundle(folder);
  await copyRuntimes(folder);
  writeDeclarations(join(folder, 'types'));
  ensureShell();
}
