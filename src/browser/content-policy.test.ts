import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { allowedHosts, allowHosts, contentPolicy } from './content-policy.ts';

const saved = new Map<string, string>();

beforeEach(() => {
  saved.clear();
  vi.stubGlobal('location', new URL('https://team.example/policies/'));
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => saved.get(key) ?? null,
    setItem: saved.set.bind(saved),
    removeItem: saved.delete.bind(saved),
  });
});
afterEach(() => void vi.unstubAllGlobals());

test("a writer's hosts widen connections alone, for this site alone, until they are withdrawn", () => {
  const strict = contentPolicy(allowedHosts());
  allowHosts(['http://127.0.0.1:8080']);
  expect(contentPolicy(allowedHosts())).toBe(
    strict.replace("connect-src 'self'", "connect-src 'self' http://127.0.0.1:8080"),
  );
  expect([...saved.keys()]).toEqual(['proviso:/policies/:allowed-hosts']);
  allowHosts([]);
  expect(contentPolicy(allowedHosts())).toBe(strict);
});

test.for(['*', 'https:', "https://a.example; script-src 'unsafe-inline'", 'https://*', ''])(
  '%j is not a host',
  (host) => {
    expect(() => allowHosts([host])).toThrow('is not a host');
    saved.set('proviso:/policies/:allowed-hosts', host);
    expect(allowedHosts()).toEqual([]);
  },
);
