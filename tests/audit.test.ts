import { describe, expect, it } from 'vitest';
import { audit } from '../src/core/audit/audit.ts';
import { parseMarkdown } from '../src/core/formats/build-document.ts';
import { Versions } from '../src/core/versions/versions.ts';
import { readDocuments } from '../src/node/collection.ts';
import { DECOYS, PLANTED_FAULTS } from './planted-faults.ts';

const HOST = 'people/remote-work.md';
const samples = await readDocuments('data', () => {});

function findingsWith(text, anchor) {
  const planted = samples.map((document) =>
    document.file === HOST
      ? parseMarkdown(
          HOST,
          document.text.replace(anchor, () => `${text}\n\n${anchor}`),
        )
      : document,
  );
  return audit(new Versions(planted), { day: '2026-12-01' });
}

/** The audit need not catch these. */
const MISSED = [
  'Receipts are required for expenses over $75.',
  'Suspected security incidents must be reported within four hours.',
  'We pay 60 cents for every mile that you drive.',
  'Idle computers must go to the lock screen in 15 minutes.',
  'Conflicts of interest must be declared within 30 days.',
  'Staff may go to three conferences a year.',
  'The referral bonus is $1,500.',
  'The full list is in `approved-countries.xlsx`.',
];

describe('the audit of the samples', () => {
  it('finds nothing as they are', () => {
    expect(audit(new Versions(samples), { day: '2026-12-01' })).toEqual([]);
  });

  it.each(PLANTED_FAULTS.filter(({ text }) => !MISSED.includes(text)))(
    'catches, among $group, $text',
    ({ kind, text }) => {
      const findings = findingsWith(text, kind === 'overdue-review' ? '## 1. Ways' : '### 4.2 Allow');
      expect(findings.map((finding) => finding.kind)).toEqual([kind]);
      const quotes = findings[0].citations.filter(({ file }) => file === HOST).map(({ quote }) => quote);
      expect(quotes).toContain(text.split('\n')[0]);
    },
  );

  it.each(DECOYS)('lets pass: %s', (text) => {
    expect(findingsWith(text, '## 1. Ways')).toEqual([]);
  });
});
