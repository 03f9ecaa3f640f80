// Builds the app into build/shell, unless what is there was built from the same sources.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { DEFLATED_ENDING } from '../src/node/site/shell.ts';

const root = join(import.meta.dirname, '..');
const shell = join(root, 'build', 'shell');
const stamp = join(root, 'build', 'shell.stamp');
const SOURCES = [
  'index.html',
  'vite.config.ts',
  'scripts/build-shell.ts',
  'scripts/on-need-files.ts',
  'scripts/site-licences.ts',
  'package-lock.json',
  'public',
  'src/main.ts',
  'src/browser',
  'src/core',
  'src/ui',
];

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** A compressed copy takes room in the page's list of files, which a smaller saving would not repay. */
const LEAST_SAVED_BYTES = 10_000;

function deflateLargeFiles(folder: string): void {
  for (const path of [...filesAt(join(folder, 'assets')), join(folder, 'licences.txt')]) {
    const plain = readFileSync(path);
    const deflated = deflateSync(plain);
    if (plain.length - deflated.length < Math.max(LEAST_SAVED_BYTES, plain.length / 10)) continue;
    writeFileSync(path + DEFLATED_ENDING, deflated);
    rmSync(path);
  }
}

const hash = createHash('sha256');
for (const path of SOURCES.flatMap((source) => filesAt(join(root, source))))
  hash.update(path).update(readFileSync(path));
const sources = hash.digest('hex');

if (!existsSync(shell) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== sources) {
  console.error('Building the app…');
  // A test runner sets this to "test", which would give a development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  // Built aside and then moved, so that an interrupted build leaves no half of one.
  const outDir = `${shell}.${process.pid}.part`;
  try {
    mkdirSync(outDir, { recursive: true });
    await build({ configFile: join(root, 'vite.config.ts'), logLevel: 'warn', build: { outDir } });
    deflateLargeFiles(outDir);
    rmSync(shell, { recursive: true, force: true });
    renameSync(outDir, shell);
    writeFileSync(stamp, sources);
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}
