import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../tests/support/folders.ts';
import { diffCommand } from './diff.ts';
import { print, printJson } from './terminal.ts';

vi.mock('./terminal.ts');

test('compares two folders as they would be published', async () => {
  const old = temporaryFolder({ 'leave.md': 'You have 25 days of leave.', 'pets.md': 'No dogs.' });
  const next = temporaryFolder({
    'leave.md': 'You have 28 days of leave.',
    'gym.md': 'The gym is free.',
    'Drafts/pay.md': 'Pay is frozen.',
  });
  await diffCommand.run([old, next, '--json']);
  expect(vi.mocked(printJson).mock.lastCall[0]).toMatchObject({
    files: [
      { file: 'gym.md', oldFile: null, change: 'added' },
      { file: 'leave.md', oldFile: 'leave.md', change: 'changed' },
      { file: 'pets.md', change: 'removed' },
    ],
    changes: [
      { file: 'gym.md', before: null, after: 'The gym is free.' },
      {
        file: 'leave.md',
        figures: { before: [expect.stringContaining('25')], after: [expect.stringContaining('28')] },
      },
      { file: 'pets.md', before: 'No dogs.', after: null },
    ],
  });
  await diffCommand.run([old, old]);
  expect(vi.mocked(print).mock.lastCall[0]).toBe('No clause changed.');
});
