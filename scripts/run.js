// Runs a TypeScript file, installing the dependencies first if they are missing or out of date.
// It is plain JavaScript because on a fresh clone nothing else can run yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [major, minor] = process.versions.node.split('.').map(Number);
// The versions that Vite runs on.
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `This is Node ${process.versions.node}, and Proviso needs Node 20 from 20.19 on, or 22.12 or later. Get it from nodejs.org.`,
  );
  process.exit(1);
}

const root = join(import.meta.dirname, '..');
const packagesIn = (lockFile) => JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages;

function isInstalled() {
  // npm writes this record last, so an interrupted install leaves none.
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(root, record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  // Standard output is kept for the command's own results. The level shows errors even under `npm run -s`.
  const { status } = spawnSync(
    'npm install --global=false --ignore-scripts --include=dev --no-audit --no-fund --no-save --loglevel=error',
    {
      cwd: root,
      shell: true,
      stdio: ['ignore', 2, 2],
    },
  );
  if (status !== 0) {
    console.error('The dependencies could not be installed. Check the connection and run it again.');
    process.exit(1);
  }
}

const { register } = await import('tsx/esm/api');
register();
const [script] = process.argv.splice(2, 1);
await import(pathToFileURL(resolve(root, script)).href);
