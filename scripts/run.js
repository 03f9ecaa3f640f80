// Runs a TypeScript file, installing the dependencies first if they are missing or out of date.
// It is plain JavaScript because on a fresh clone nothing else can run yet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = join(import.meta.dirname, '..');
const stamp = join(root, 'node_modules', '.proviso-lock');
const lockHash = () =>
  createHash('sha256')
    .update(readFileSync(join(root, 'package-lock.json')))
    .digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockHash()) {
  console.error('Installing dependencies…');
  // Standard output is kept for the command's own results.
  const { status } = spawnSync('npm install --ignore-scripts --include=dev --no-audit --no-fund --no-save', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) {
    console.error('The dependencies could not be installed. Check the connection and run it again.');
    process.exit(1);
  }
  writeFileSync(stamp, lockHash());
}

const { register } = await import('tsx/esm/api');
register();
const [script] = process.argv.splice(2, 1);
await import(pathToFileURL(join(root, script)).href);
