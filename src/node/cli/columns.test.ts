import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sideBySide, wrap } from './columns.ts';

test('two texts stand beside each other, broken at spaces', () => {
  expect(sideBySide('one two three\nfour', 'five', 19)).toEqual(['one two  | five', 'three    |', 'four     |']);
});

test('wrapping loses nothing and keeps to the width', () => {
  const texts = fc.array(fc.constantFrom('a', 'bcd', ' ', '\n', '\t', '😀')).map((pieces) => pieces.join(''));
  const property = fc.property(texts, fc.integer({ min: 1, max: 12 }), (text, width) => {
    const lines = wrap(text, width);
    expect(lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    for (const line of lines) expect([...line].length).toBeLessThanOrEqual(width);
  });
  fc.assert(property, { seed: 1 });
});
