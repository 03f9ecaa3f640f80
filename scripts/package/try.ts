// Packs Proviso, installs it in an empty folder as a user would, and runs it there.
// With --git it installs the last commit from a git URL instead.
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Result } from '../../src/core/answers/result.ts';
import { packageRoot, packageVersion } from '../../src/node/folders.ts';

const QUESTION = 'What is the mileage rate for using my own car?';
const FACT = /\$0\.68/;

const root = packageRoot();
const scratch = mkdtempSync(join(tmpdir(), 'proviso '));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
const cwd = join(scratch, 'user');
const installed = join(cwd, 'node_modules', 'proviso');
const cli = join(installed, 'bundle', 'cli.js');

// `npm run` hands this project's .npmrc down in variables, and a user has no such settings.
const isOurs = (name: string): boolean =>
  /^(npm_(?!config_)|npm_config_(local_prefix|loglevel))|onnxruntime/i.test(name);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name))) as Record<string, string>;

const shell = (command: string, folder = cwd): string => execSync(command, { cwd: folder, env, encoding: 'utf8' });
const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8' });

async function step(name: string, run: () => unknown): Promise<void> {
  const start = performance.now();
  await run();
  console.log(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}

function source(): string {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(root).href}`;
  shell(`npm pack --loglevel=error --pack-destination "${scratch}"`, root);
  return join(scratch, `proviso-${packageVersion()}.tgz`);
}

function ask(): void {
  const result = JSON.parse(node(cli, 'ask', QUESTION, '--docs', 'policies', '--json')) as Result;
  assert.equal(result.status, 'answered');
  assert.match(result.citations[0]?.quote ?? '', FACT);
}

/** pdf.js finds its parts at run time, so it is the reader most likely to break in a bundle. */
function readPdf(): void {
  const drawing = 'BT /F 12 Tf 72 700 Td (Claims are paid within thirty days of approval.) Tj ET';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>',
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ].map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`);
  writeFileSync(join(cwd, 'claims.pdf'), `%PDF-1.4\n${objects.join('')}trailer\n<< /Root 1 0 R >>\n%%EOF\n`);
  assert.match(JSON.stringify(JSON.parse(node(cli, 'inspect', 'claims.pdf', '--json'))), /within thirty days/);
}

async function serve(): Promise<void> {
  const args = [cli, 'serve', '--docs', 'policies', '--port', '0'];
  const server = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'exit');
  try {
    const url = await new Promise<string>((resolve, reject) => {
      server.stdout.on('data', (text) => /http:\S+/.test(`${text}`) && resolve(/http:\S+/.exec(`${text}`)?.[0] ?? ''));
      void ended.then(() => reject(new Error('serve ended without printing its address.')));
    });
    const page = await (await fetch(url)).text();
    const scripts = [...page.matchAll(/<script[^>]* src="([^"]+)"/g)].map(([, path = '']) => new URL(path, url));
    assert.ok(scripts.length, 'The page has no script.');
    for (const script of scripts) assert.equal((await fetch(script)).status, 200);
  } finally {
    server.kill();
    await ended;
  }
}

async function mcp(): Promise<void> {
  const client = new Client({ name: 'try-package', version: '1' });
  const args = [cli, 'mcp', '--docs', 'policies'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
  const reply = await client.callTool({ name: 'ask_policies', arguments: { question: QUESTION } });
  await client.close();
  assert.match((reply.structuredContent as Result).answer, FACT);
}

function api(): void {
  const program = `import { open, type Result } from 'proviso';
    declare const console: { log(text: string): void };
    const result: Result = await (await open('policies')).ask(${JSON.stringify(QUESTION)});
    // @ts-expect-error The types must be real ones.
    result.status satisfies number;
    console.log(result.answer);`;
  writeFileSync(join(cwd, 'program.mts'), program);
  node(
    join(root, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--lib',
    'es2023',
    '--module',
    'nodenext',
    'program.mts',
  );
  assert.match(node('program.mjs'), FACT);
}

await step('install', () => {
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  console.log(shell(`npm install "${source()}"`).trim());
  assert.equal(shell('npm exec --no -- proviso --version').trim(), packageVersion());
  cpSync(join(installed, 'data'), join(cwd, 'policies'), { recursive: true });
});
await step('ask', ask);
await step('inspect', readPdf);
await step('publish', () => {
  node(cli, 'publish', '--docs', 'policies', '--out', 'site');
  const files = readdirSync(join(cwd, 'site'), { recursive: true, encoding: 'utf8' });
  for (const kind of ['index.html', 'onnx-runtime', '.onnx', 'weights.'])
    assert.ok(
      files.some((file) => file.includes(kind)),
      kind,
    );
});
await step('serve', serve);
await step('mcp', mcp);
await step('api', api);
await step('native runtime', () => {
  const native = join(installed, 'bundle', 'node_modules', 'onnxruntime-node');
  if (existsSync(join(root, 'node_modules/onnxruntime-node/bin/napi-v6', process.platform, process.arch))) {
    env.ORT_DISABLE_TELEMETRY = '1';
    node('-e', `require(${JSON.stringify(native)})`);
  }
  rmSync(join(native, 'bin'), { recursive: true, force: true });
});
await step('ask without it', ask);
