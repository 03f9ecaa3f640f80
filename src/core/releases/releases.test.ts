import { expect, test } from 'vitest';
import { answerText } from '../answers/text.ts';
import { asksWhatChanged } from '../english/what-changed.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { Versions } from '../versions/versions.ts';
import { compareReleases } from './compare-releases.ts';
import { logChanges } from './log-changes.ts';
import { answerRecentChanges } from './recent-changes.ts';

const day = '2026-06-01';
const versionsOf = (files: Record<string, string>) =>
  new Versions(Object.entries(files).map(([file, text]) => parseMarkdown(file, text)));
const travel = (rate: string, more = '', from = '2024-01-01') =>
  `---\neffective: ${from}\n---\n# Travel\n\n## Mileage\n\nMileage is paid at ${rate} a mile. Book trains early. Keep every receipt.\n\n${more}`;
const LEAVE = '# Leave\n\nYou have 25 days of leave.';

/** The log after each of the releases in turn. */
function logOf(releases: Record<string, string>[], withheld: string[] = []) {
  return releases.slice(1).reduce(
    (log, files, at) =>
      logChanges({ versions: versionsOf(releases[at]), log }, versionsOf(files), {
        ...{ at: `2026-0${at + 1}-01T00:00:00.000Z`, day },
        withheld: new Set(withheld),
      }),
    [],
  );
}

test('files are paired by name, by text and as versions', () => {
  const old = versionsOf({
    'travel.md': travel('$0.45'),
    'leave.md': LEAVE,
    'pets.md': 'No dogs.',
    'gym.md': 'The gym is free.',
  });
  const next = versionsOf({
    'travel.md': travel('$0.45'),
    'travel-2026.md': travel('$0.60', '', '2026-01-01'),
    'hr/leave.md': LEAVE,
    'gym.md': '---\nstatus: withdrawn\n---\nThe gym is free.',
    'bikes.md': 'Racks are in the basement.',
  });
  expect(compareReleases(old, next, day).map(({ kind, before, after }) => [kind, before?.file, after?.file])).toEqual([
    ['added', undefined, 'bikes.md'],
    ['withdrawn', 'gym.md', 'gym.md'],
    ['renamed', 'leave.md', 'hr/leave.md'],
    ['removed', 'pets.md', undefined],
    ['changed', 'travel.md', 'travel-2026.md'],
  ]);
});

test('a changed figure is logged with what it was, and outlasts later releases', () => {
  const now = { 'travel.md': travel('$0.60'), 'leave.md': LEAVE };
  const log = logOf([{ 'travel.md': travel('$0.45') }, { 'travel.md': travel('$0.60') }, now, now]);
  expect(log).toMatchObject([
    { at: expect.stringContaining('2026-02'), policies: [{ file: 'leave.md', change: 'added' }] },
    {
      policies: [
        {
          clauses: [
            { section: 'Mileage', text: 'Mileage is paid at $0.60 a mile.', was: 'Mileage is paid at $0.45 a mile.' },
          ],
        },
      ],
    },
  ]);
  const answer = answerRecentChanges('What changed recently?', { versions: versionsOf(now), log, day });
  expect(answer.status).toBe('answered');
  expect(answerText(answer)).toMatch(/\$0\.45.*\$0\.60.*Leave was added on 2026-02-01/s);
});

test.for([
  ['a removed clause', [travel('$1', 'Jane is leaving in May.'), travel('$1')]],
  [
    'reworded words',
    [
      travel('$1', 'Send claims for travel to Jane in Leeds.'),
      travel('$1', 'Send claims for travel to Finance in Leeds.'),
    ],
  ],
  [
    'a telephone number',
    [travel('$1', 'In a crisis call 07700 900123 at once.'), travel('$1', 'In a crisis call 0800 111999 at once.')],
  ],
  [
    'a clause that one release added and the next took back',
    [travel('$1'), travel('$1', 'Jane is leaving.'), travel('$1')],
  ],
])('the log never brings back %s', ([, texts]) => {
  const log = logOf(texts.map((text) => ({ 'travel.md': text })));
  expect(log).not.toEqual([]);
  expect(JSON.stringify(log)).not.toMatch(/Jane|900123/);
});

test('nor a file that was removed or excluded, nor its figures', () => {
  const releases = [
    { 'leave.md': LEAVE },
    { 'leave.md': LEAVE, 'shortlist.md': 'Jane is leaving.' },
    { 'leave.md': LEAVE },
  ];
  expect(logOf(releases)).toEqual([{ at: expect.any(String), policies: [], removedPolicies: 1 }]);
  const replaced = [{ 'old.md': travel('$0.45') }, { 'new.md': travel('$0.60', '', '2026-01-01') }];
  expect(JSON.stringify(logOf(replaced))).toContain('$0.45');
  expect(JSON.stringify(logOf(replaced, ['old.md']))).not.toMatch(/0\.45|old\.md/);
});

test('with no log the versions tell what changed, and with neither it is said', () => {
  const asked = (files) => answerRecentChanges("What's new?", { versions: versionsOf(files), day });
  const versions = { 'a.md': travel('$0.45'), 'b.md': travel('$0.60', '', '2026-01-01') };
  expect(answerText(asked(versions))).toMatch(/Changed on 2026-01-01.*\$0\.45.*\$0\.60/s);
  expect(asked({ 'leave.md': LEAVE })).toMatchObject({
    status: 'refused',
    message: expect.stringContaining('No change is on record'),
  });
});

test('only a question with no subject asks what changed', () => {
  const general = [
    'what changed recently?',
    'What’s new',
    'Any recent changes to the policies?',
    'Which policies have been updated?',
    'has anything changed since my last visit',
  ];
  const particular = [
    'What changed in the travel policy?',
    'How do I report changes of address?',
    'What is new hire training?',
  ];
  expect([...general, ...particular].filter((question) => asksWhatChanged(question))).toEqual(general);
  expect(
    ['What changed?', 'What changed lately?'].map((question) => asksWhatChanged(question, { isFollowUp: true })),
  ).toEqual([false, true]);
});
