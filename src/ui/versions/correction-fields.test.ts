import { expect, test } from 'vitest';
import { correctionOf } from './correction-fields.ts';

test('adds what was touched to the earlier correction, and takes an emptied date as none', () => {
  expect(correctionOf({ effectiveDate: '', versionOf: null }, { status: 'draft' })).toEqual({
    status: 'draft',
    effectiveDate: null,
    versionOf: null,
  });
});

test('is withdrawn once nothing is overruled', () => {
  expect(correctionOf({ status: undefined, supersedes: [] }, { status: 'draft', supersedes: ['a.md'] })).toBeNull();
});
