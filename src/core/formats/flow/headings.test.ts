import { expect, it } from 'vitest';
import { withHeadings } from './headings.ts';

const section = (text: string) => [
  { type: 'paragraph', text, size: 11, isBold: true },
  {
    type: 'paragraph',
    text: 'Staff must ask their manager first, and keep a record of what was agreed.',
    size: 11,
    isBold: false,
  },
];

it.each([
  ['TRAVEL', 0],
  ['Travel', 1],
])('sets "%s" after a numbered heading %d levels below it', (heading, depth) => {
  const flow = withHeadings(['1. Meals', '2. Hotels', heading].flatMap(section));
  expect(flow[4].level - flow[2].level).toBe(depth);
});
