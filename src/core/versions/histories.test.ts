// Properties of any mix of dated, undated and corrected versions.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from './versions.ts';

const BODY = `Book every trip through the portal, after your manager has approved it in writing. Choose the lowest
reasonable fare with no more than one stop. The company does not pay for a partner to travel with you.`;
const TITLES = ['Travel', 'Travel', 'Travel', 'Travel and meetups', 'Travel and meetups'];
const FILES = TITLES.map((_, at) => `travel-${at + 1}.md`);
const ORIGINALS = FILES.map((file, at) =>
  parseMarkdown(file, `# ${TITLES[at]}\n\n${BODY} Claim within ${at + 10} days.`),
);
const startOf = (at) => `${2015 + 2 * at}-01-01`;

/** For each version, where its true date is given, if anywhere, and whether it is said to follow the one before. */
const histories = fc
  .tuple(
    fc.array(fc.record({ date: fc.constantFrom('file', 'correction', 'none'), isSaid: fc.boolean() }), {
      minLength: FILES.length,
      maxLength: FILES.length,
    }),
    fc.shuffledSubarray([...FILES.keys()], { minLength: FILES.length }),
  )
  .map(([known, order]) => ({
    known,
    documents: order.map((at) => ({ ...ORIGINALS[at], effectiveDate: known[at].date === 'file' ? startOf(at) : null })),
    corrections: Object.fromEntries(
      known.map(({ date, isSaid }, at) => [
        FILES[at],
        {
          ...(date === 'correction' && { effectiveDate: startOf(at) }),
          ...(isSaid && at && { supersedes: [FILES[at - 1]] }),
        },
      ]),
    ),
  }));
const filesOf = (documents) => documents.map(({ file }) => file);
const holdsFor = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });

it('the versions are one policy, listed in their true order', () => {
  holdsFor(histories, ({ documents, corrections }) => {
    expect(new Versions(documents, corrections).groups.map(filesOf)).toEqual([FILES]);
  });
});

it('the version that truly applied on a day answers, or stands beside each one that does', () => {
  holdsFor(histories, fc.nat(FILES.length - 1), ({ documents, corrections }, at) => {
    const [versions, day] = [new Versions(documents, corrections), startOf(at)];
    const answering = filesOf(versions.inForce(day));
    expect(answering).not.toEqual([]);
    for (const file of answering) {
      const rivals = versions.others(file, day).filter(({ relation }) => relation === 'unordered');
      expect([file, ...rivals.map(({ document }) => document.file)]).toContain(FILES[at]);
    }
  });
});

it('ending a version never makes another answer', () => {
  const ending = fc.constantFrom({ status: 'expired' }, { expiryDate: '2024-06-30' });
  holdsFor(histories, fc.constantFrom(...FILES), ending, ({ documents, corrections }, file, end) => {
    const before = filesOf(new Versions(documents, corrections).inForce('2025-01-01'));
    const ended = new Versions(documents, { ...corrections, [file]: { ...corrections[file], ...end } });
    expect(filesOf(ended.inForce('2025-01-01'))).toEqual(before.filter((other) => other !== file));
  });
});
