import { expect, test } from 'vitest';
import { contactLinks } from './contact-links.ts';

test('links addresses and international numbers, and changes no word', () => {
  const contact =
    'Write to help@example.com, see https://example.com/report. Call +1 202 555 0142. javascript:go 2026-01-01';
  const pieces = contactLinks(contact);
  expect(pieces.flatMap(({ href }) => href ?? [])).toEqual([
    'mailto:help@example.com',
    'https://example.com/report',
    'tel:+12025550142',
  ]);
  expect(pieces.map(({ text }) => text).join('')).toBe(contact);
});
