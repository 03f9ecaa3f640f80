// Builds the app into build/shell, unless what is there was built from the same sources.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const shell = join(root, 'build', 'shell');
const stamp = join(root, 'build', 'shell.stamp');
const SOURCES = [
  'index.html',
  'vite.config.ts',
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
    rmSync(shell, { recursive: true, force: true });
    renameSync(outDir, shell);
    writeFileSync(stamp, sources);
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}
