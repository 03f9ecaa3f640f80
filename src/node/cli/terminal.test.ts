import { PassThrough } from 'node:stream';
import { WriteStream } from 'node:tty';
import { afterEach, expect, test, vi } from 'vitest';
import { print, printJson, showProgress, warn } from './terminal.ts';

function capture(name: 'stdout' | 'stderr', isTTY: boolean): () => string {
  const { hasColors, getColorDepth } = WriteStream.prototype;
  const stream = Object.assign(new PassThrough(), isTTY && { isTTY, hasColors, getColorDepth });
  vi.spyOn(process, name, 'get').mockReturnValue(stream as never);
  for (const variable of ['CI', 'NO_COLOR', 'FORCE_COLOR']) vi.stubEnv(variable, undefined);
  vi.stubEnv('TERM', 'xterm-256color');
  return () => `${stream.read() ?? ''}`;
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test("a document's escape sequences do not reach the terminal, and survive in JSON", () => {
  const output = capture('stdout', false);
  const text = 'a\x1b[2Jb\u009bc\u202Ed\n';
  print(text);
  expect(output()).toBe('a\uFFFD[2Jb\uFFFDc\uFFFDd\n\n');
  printJson({ text });
  const json = output();
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json)).toEqual({ text });
});

test('colour is for terminals without NO_COLOR', () => {
  const terminal = capture('stdout', true);
  print('a', 'red');
  expect(terminal()).toBe('\x1b[31ma\x1b[39m\n');
  vi.stubEnv('NO_COLOR', '1');
  print('a', 'red');
  expect(terminal()).toBe('a\n');
  const pipe = capture('stdout', false);
  print('a', 'red');
  expect(pipe()).toBe('a\n');
});

test('progress is for terminals, and makes way for a warning', () => {
  const pipe = capture('stderr', false);
  showProgress('Indexing', 1, 2);
  expect(pipe()).toBe('');
  const terminal = capture('stderr', true);
  showProgress('Indexing', 1, 2);
  warn('Mind this.');
  expect(terminal()).toBe('\r\x1b[KIndexing: 1 of 2\r\x1b[KMind this.\n');
});
