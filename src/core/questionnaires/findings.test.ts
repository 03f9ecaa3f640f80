import { parse } from 'csv-parse/sync';
import { strFromU8, strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { excerptOf } from '../answers/quote/excerpt.ts';
import { blankAnswer, type Answer } from '../answers/types.ts';
import { parseMarkdown } from '../formats/build-document.ts';
import { offerOf, withChoice, withOffer } from './approvals.ts';
import { filledFile } from './filled-file.ts';
import { findEvidence, stateOf, type Ask } from './findings.ts';
import { likelyColumns, openQuestionnaire, rowsToAnswer } from './questionnaire.ts';
import { compareFigures, comparisonText } from './thresholds.ts';

const policy = (text: string) => parseMarkdown('security.md', `# Security\n\n## Rules\n\n${text}\n`);
function quote(text: string) {
  const document = policy(text);
  return excerptOf(document, [document.clauses.length - 1], document.clauses.length - 1);
}
const [BACKUPS, KEYS] = [quote('Backups are encrypted.'), quote('Read this.\n\nKeys are kept apart.')];
const part = (excerpts = [BACKUPS], question = 'Q?', unsure = false) => ({
  question,
  confidence: 0.5,
  excerpts,
  unsure,
});
const answering = (answer: Partial<Answer>) => async () => ({ ...blankAnswer('', 'answered'), ...answer });

async function fill(questions: string[], ask: Ask) {
  const questionnaire = await openQuestionnaire('q.csv', strToU8(`sep=|\nQuestion\n${questions.join('\n')}`));
  const choices = likelyColumns(questionnaire);
  const filled = [];
  for (const row of rowsToAnswer(questionnaire, choices).rows)
    filled.push({ row, finding: await findEvidence(row, ask) });
  const csv = strFromU8(await filledFile(questionnaire, choices, filled));
  return parse(csv, { delimiter: '|', from_line: 3 }).map((cells) => cells.slice(1));
}

it.each([
  [
    'Are we told within 24 hours?',
    'Customers are told within 4 hours.',
    'asks: within 24 hours; policy: within 4 hours',
  ],
  [
    'Is access recertified at least quarterly?',
    '- Access is reviewed bi-annually:\n  - Each account is recertified.',
    'asks: at least quarterly; policy: bi-annually',
  ],
  [
    'Are keys rotated annually?',
    'Keys are kept 7 years and rotated every 90 days.',
    'asks: annually; policy: every 90 days',
  ],
  ['Are scans run every 30 days?', 'Scans run twice a year.', 'asks: every 30 days; policy: twice a year'],
  [
    'Are passwords at least 12 characters?',
    'Use 8 characters and 2 digits.',
    'asks: at least 12 characters; policy: 8 characters',
  ],
  ['Is TLS 1.2 or higher used?', 'We use TLS 1.0.', 'asks: TLS 1.2 or higher; policy: TLS 1.0'],
  ['Are logs kept for one year?', 'Logs cost $5.', 'asks: one year; policy: no figure in this clause'],
  ['Have you had SOC 2 reports or ISO 27001 audits in the last 12 months?', 'Audits are yearly.', ''],
])('sets the figures side by side: %s', (question, clause, expected) => {
  expect(
    compareFigures(question, [quote(clause)])
      .map(comparisonText)
      .join(),
  ).toBe(expected);
});

describe('a row', () => {
  const [question, source] = ['Are backups encrypted?', 'Security > Rules (security.md)'];

  it.each([
    ['found', { parts: [part()] }, ['Backups are encrypted.', source]],
    ['check', { parts: [part([])], unsure: true, closest: [BACKUPS] }, ['Backups are encrypted.', source]],
    ['check', { parts: [part()], conflicts: [{ excerpts: [KEYS] }] }, ['Backups are encrypted.', source]],
    ['not found', { status: 'refused' as const, parts: [part([])], closest: [BACKUPS], notes: ['Ask HR.'] }, ['', '']],
    ['found', { parts: [part([quote('Yes, always.')])] }, ['The policy says: "Yes, always."', source]],
    [
      'check',
      { parts: [part([BACKUPS], 'Encrypted?'), part([], 'Tested?')] },
      ['Encrypted? (found)\nBackups are encrypted.\n\nTested? (not found)', source],
    ],
  ])('is "%s" (%#)', async (state, answer, cells) => {
    expect(await fill([question], answering(answer))).toEqual([[...cells, state, '']]);
  });

  it('is to be checked when its clause lacks the figure that it asks for', async () => {
    const [row] = await fill(['Are backups encrypted daily?'], answering({ parts: [part()] }));
    expect(row.slice(2)).toEqual(['check', 'asks: daily; policy: no figure in this clause']);
  });

  it('carries on from the row above after "If yes", and asks nothing for "please attach"', async () => {
    const asked: unknown[] = [];
    await fill([question, 'Please attach a copy.', 'If yes, with which cipher?'], (text, { history }) => {
      asked.push([text, history]);
      return answering({})();
    });
    expect(asked).toEqual([
      [question, []],
      ['with which cipher?', [question]],
    ]);
  });

  it('is never "not found" because the models failed', async () => {
    const error = { code: 'models' as const, message: 'Out of memory.', remedy: 'Reload.' };
    await expect(fill([question], answering({ error }))).rejects.toThrow('Out of memory.');
  });
});

describe('an approved row', () => {
  const approval = { question: 'Q?', excerpts: [BACKUPS], words: 'Yes.', approvedAt: 0 };
  const finding = {
    parts: [{ question: 'Q?', state: 'found' as const, excerpts: [KEYS] }],
    candidates: [BACKUPS],
    notes: [],
  };

  it('follows its clause to a new place, and is the reviewer’s to check against what was found', async () => {
    const document = policy('This is new.\n\nSo is this.\n\nBackups are encrypted.');
    const offered = withOffer(finding, 'Q?', await offerOf(approval, async () => document));
    const { start, end } = offered.parts[0].excerpts[0].lines.at(-1)!;
    expect(document.text.slice(start, end)).toBe('Backups are encrypted.');
    expect([stateOf(offered), offered.candidates[0]]).toEqual(['check', KEYS]);
  });

  it.each([policy('Backups are encrypted, unless they are on tape.'), undefined])(
    'is marked, and not quoted, once its clause has changed or gone',
    async (document) => {
      const offer = await offerOf(approval, async () => document);
      expect(offer.hasChanged).toBe(true);
      expect(withOffer(finding, 'Q?', offer).parts).toEqual([{ question: 'Q?', state: 'check', excerpts: [KEYS] }]);
    },
  );

  it('keeps the clause that a choice replaced among the candidates', () => {
    expect(withChoice(finding, 0, [BACKUPS])).toMatchObject({ parts: [{ excerpts: [BACKUPS] }], candidates: [KEYS] });
  });
});
