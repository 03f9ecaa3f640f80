import { describe, expect, it } from 'vitest';
import { fakeLibrary, fakeModels } from '../../../tests/support/fake-models.ts';
import { ask } from './ask.ts';
import { GRAPH, type PipelineEvent } from './graph.ts';
import type { AskOptions } from './options.ts';
import { toResult } from './result.ts';

const FILES = {
  'people/leave.md':
    '---\nowner: Head of People\n---\n# Leave\n\n## Sickness\n\nThe sick leave allowance is 12 days.\n\n## Jury duty\n\nJury duty is paid in full.',
  'finance/travel.md': '# Travel\n\nThe mileage rate is $0.68 per mile.',
};

const asked = async (question: string, options: AskOptions = {}, files: Record<string, string> = FILES) =>
  toResult(await ask(await fakeLibrary(files), fakeModels, question, options));

describe('the pipeline', () => {
  it('quotes the answering clause with its source, taking only declared turns', async () => {
    const events: PipelineEvent[] = [];
    const result = await asked('What is the sick leave allowance?', { onEvent: (event) => events.push(event) });
    expect(result).toMatchObject({ status: 'answered', answer: 'The sick leave allowance is 12 days.', prose: null });
    expect(result.citations).toMatchObject([{ file: 'people/leave.md', section: 'Sickness', page: null }]);
    const steps = events.flatMap((event) => (event.type === 'step-finished' ? [event.step] : []));
    expect(steps).toEqual(['plan', 'retrieve', 'rerank', 'grade', 'quote']);
    steps.slice(1).forEach((step, at) => expect(GRAPH[steps[at]].next).toContain(step));
    expect(events.findIndex(({ type }) => type === 'passages')).toBeLessThan(
      events.findIndex((event) => event.type === 'step-started' && event.step === 'rerank'),
    );
  });

  it('quotes the clause that holds a keyword in another script', async () => {
    const files = { ...FILES, 'kitei.md': '# 規則\n\nテレワークは週3日まで。\n\nタクシーは事前に承認を得る。' };
    expect((await asked('タクシー', {}, files)).citations).toMatchObject([{ quote: 'タクシーは事前に承認を得る。' }]);
  });

  it('names the part that was not found', async () => {
    const result = await asked('What is the mileage rate, and which airline flies to Mars?');
    expect(result.status).toBe('partial');
    expect(result.answer).toContain('$0.68');
    expect(result.answer).toContain('Not found: which airline flies to Mars?');
  });

  it('labels search results as unchecked when the reranker fails', async () => {
    const broken = { ...fakeModels, reranker: { read: () => Promise.reject(new Error('out of memory')) } };
    const result = toResult(await ask(await fakeLibrary(FILES), broken, 'What is the mileage rate?'));
    expect(result).toMatchObject({ status: 'failed', reason: 'unchecked', citations: [] });
    expect(result.closest[0].quote).toContain('$0.68');
    expect(result.error).toContain('out of memory');
  });

  it('stops when cancelled, and does not pass that off as a result', async () => {
    await expect(asked('What is the mileage rate?', { signal: { aborted: true } })).rejects.toMatchObject({
      code: 'cancelled',
    });
  });

  it('rejects an empty or overlong question, naming the limit', async () => {
    await expect(asked('  ')).rejects.toThrow('empty');
    await expect(asked('why '.repeat(501))).rejects.toThrow('2,000 characters');
  });

  it('never cites a removed document', async () => {
    const library = await fakeLibrary(FILES);
    await ask(library, fakeModels, 'What is the mileage rate?');
    library.delete('finance/travel.md');
    expect(JSON.stringify(await ask(library, fakeModels, 'What is the mileage rate?'))).not.toContain('travel.md');
  });

  it("shows the likely category, and filters only by the user's own choice", async () => {
    expect((await asked('What is the mileage rate?')).categories).toContain('finance');
    expect((await asked('What is the mileage rate?', { categories: ['people'] })).status).toBe('refused');
    expect((await asked('What is the mileage rate?', { files: ['finance/travel.md'] })).status).toBe('answered');
  });
});

describe('a refusal', () => {
  it('shows the closest clause and its owner when something is related', async () => {
    const result = await asked('Does the sick leave allowance need a certificate?');
    expect(result).toMatchObject({ status: 'refused', reason: 'no-answer', citations: [], owner: 'Head of People' });
    expect(result.closest[0].quote).toBe('The sick leave allowance is 12 days.');
  });

  it('shows nothing when nothing is related', async () => {
    expect(await asked('Who painted the Sistine Chapel?')).toMatchObject({ reason: 'nothing-related', closest: [] });
  });

  it('offers the best sections, and does not say "not covered", when it is unsure', async () => {
    const hesitant = async (logit: number) => {
      const read = async (_, { clauses }) => ({ logit, clauseLogits: clauses.map(() => logit) });
      const models = { ...fakeModels, reranker: { read } };
      return toResult(await ask(await fakeLibrary(FILES), models, 'Can sick leave be split into half days?'));
    };
    const results = await Promise.all(Array.from({ length: 41 }, (_, step) => hesitant(10 - step)));
    const outcomes = results.map(({ status, unsure }) => (unsure ? 'unsure' : status));
    expect([...new Set(outcomes)]).toEqual(['answered', 'unsure', 'refused']);
    const unsure = results.find((result) => result.unsure);
    expect(unsure).toMatchObject({ status: 'refused', reason: 'no-answer', citations: [] });
    expect(unsure.answer).toMatch(/^These may answer/);
    expect(unsure.closest[0].quote).toBe('The sick leave allowance is 12 days.');
  });

  it("gives a next step: the publisher's help, a wider search, or else other words", async () => {
    const question = 'Who painted the Sistine Chapel?';
    expect((await asked(question, { help: 'people@example.com' })).answer).toContain('Whom to ask: people@example.com');
    expect((await asked(question, { categories: ['people'] })).answer).toContain('Look in all of them');
    expect(await asked(question)).toMatchObject({ owner: null, answer: expect.stringContaining('Try other words') });
  });

  it('says when there are no documents', async () => {
    expect(await asked('What is the mileage rate?', {}, {})).toMatchObject({ reason: 'no-documents' });
  });

  it('mentions what could not be read, which an answer does not', async () => {
    const library = await fakeLibrary(FILES);
    const entry = library.get('people/leave.md')!;
    library.set({ ...entry, document: { ...entry.document, unreadPages: [2, 3] } });
    const notesFor = async (question) => (await ask(library, fakeModels, question, { unreadFiles: ['old.doc'] })).notes;
    expect((await notesFor('Who painted the Sistine Chapel?')).join()).toContain(
      'pages 2–3 of people/leave.md; old.doc',
    );
    expect(await notesFor('What is the mileage rate?')).toEqual([]);
  });

  it.each(['Hello!', 'thanks so much', 'Good morning, how are you?'])('meets "%s" with no search', async (message) => {
    expect(await asked(message)).toMatchObject({ status: 'refused', reason: 'greeting', passages: [] });
  });
});

describe('versions', () => {
  const version = (days: number, front = '') =>
    `---\nid: HR-001\n${front}\n---\n# Notice Policy\n\nThis policy covers every employee of the company.\n\nThe notice period is ${days} days.\n\nResign in writing to your own manager.\n\nReturn all equipment on your last working day.`;
  const QUESTION = 'What is the notice period?';
  const DATED = { 'old.md': version(30, 'effective: 2020-01-01'), 'new.md': version(60, 'effective: 2024-01-01') };

  it('answers from the one in force, and tells of a change to come', async () => {
    const [now, then] = [await asked(QUESTION, {}, DATED), await asked(QUESTION, { asOf: '2022-06-01' }, DATED)];
    expect(now.answer).toBe('The notice period is 60 days.');
    expect(then.citations).toMatchObject([{ file: 'old.md', effectiveDate: '2020-01-01' }]);
    expect(then.answer).toContain('A later version changes this from 2024-01-01');
  });

  it('shows both sides when they have no order and disagree, and one when they agree', async () => {
    const undated = { 'a.md': version(30), 'b.md': version(60) };
    const result = await asked(QUESTION, {}, undated);
    expect(result.conflicts).toHaveLength(1);
    expect(result.conflicts[0].citations.map(({ file }) => file).sort()).toEqual(['a.md', 'b.md']);
    expect(result.answer.match(/\d+ days/g)?.sort()).toEqual(['30 days', '60 days']);
    expect(await asked('When do I return equipment?', {}, undated)).toMatchObject({ conflicts: [], citations: [{}] });
  });

  it('raises no conflict over a sentence that only adds to an agreed answer', async () => {
    const other = version(60).replace('The notice', 'Resign in writing before the notice');
    const files = { 'a.md': other.replace('60', '30'), 'b.md': other };
    expect(await asked('Do I resign in writing to my manager?', {}, files)).toMatchObject({ conflicts: [] });
  });

  it('cites the date that the user corrected', async () => {
    const library = await fakeLibrary({ 'a.md': version(30), 'b.md': version(60) });
    library.correct({ 'a.md': { effectiveDate: '2019-05-01' }, 'b.md': { effectiveDate: '2018-05-01' } });
    expect(toResult(await ask(library, fakeModels, QUESTION))).toMatchObject({
      citations: [{ file: 'a.md', effectiveDate: '2019-05-01' }],
      conflicts: [],
    });
  });
});
