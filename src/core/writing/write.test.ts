import { describe, expect, test } from 'vitest';
import { toResult } from '../answers/result.ts';
import { blankAnswer, type Answer, type Excerpt } from '../answers/types.ts';
import { promptTooLong, type ChatModel, type ChatRequest } from './chat.ts';
import type { WritingOptions } from './options.ts';
import { blindEmbedder, excerptFrom } from './test-evidence.ts';
import { writeAnswer } from './write.ts';

const QUESTION = 'How much leave do I get?';
const LEAVE = excerptFrom('You get 25 days of paid leave a year.');
const CARRY = excerptFrom('Unused leave expires in March.', 'carry.md');
const GOOD = 'You get 25 days of paid leave a year [1].';

function answerOf(excerpts: Excerpt[], shape: 'fact' | 'list' = 'list', question = QUESTION): Answer {
  const parts = [{ question, confidence: 1, excerpts, unsure: !excerpts.length }];
  const evidence = [{ question, shape, excerpts: [] }];
  return { ...blankAnswer(question, excerpts.length ? 'answered' : 'refused'), parts, evidence };
}

/** A reply of null never comes. */
async function write(answer: Answer, replies: (string | Error | null)[][], options: WritingOptions = {}) {
  const requests: ChatRequest[] = [];
  const model: ChatModel = {
    prepare: async () => ({ name: 'fake', windowTokens: 4096 }),
    async *complete(request) {
      for (const text of replies[requests.push(request) - 1]!) {
        if (text instanceof Error) throw text;
        yield { text: text ?? (await new Promise<string>(() => {})) };
      }
    },
  };
  const written = await writeAnswer(answer, { model, embedder: blindEmbedder }, options);
  return {
    written,
    result: toResult(written),
    requests,
    steps: written.prose?.steps.map(({ step }) => step),
  };
}

describe('writing', () => {
  test('the model is called once, and the quotes stay as they were', async () => {
    const { result, steps } = await write(answerOf([LEAVE]), [[GOOD]]);
    expect(steps).toEqual(['route', 'write']);
    expect(result.prose).toBe(GOOD);
    expect(result.citations).toEqual(toResult(answerOf([LEAVE])).citations);
  });

  test('what fails a check appears nowhere, and the reader is told', async () => {
    const events: unknown[] = [];
    const reply = `You get 99 days of paid leave a year [1]. ${GOOD} Leave is paid [7].`;
    const { result } = await write(answerOf([LEAVE]), [[reply]], { onEvent: (event) => events.push(event) });
    expect(result.prose).toBe(GOOD);
    expect(result.writing).toMatchObject({
      withheld: ['figure', 'citation'],
      note: expect.stringMatching(/^2 sentences were withheld/),
    });
    expect(JSON.stringify([result, events])).not.toMatch(/99 days|\[7\]|verified/i);
  });

  test('a true sentence under the wrong citation, or none, is withheld', async () => {
    const reply = 'Unused leave expires in March [1]. You get 25 days of paid leave a year.';
    const { result } = await write(answerOf([LEAVE, CARRY]), [[reply]]);
    expect(result.prose).toBeNull();
    expect(result.writing!.withheld).toEqual(['name', 'citation']);
  });

  test('a copy under the wrong citation is given the right one', async () => {
    const { result } = await write(answerOf([LEAVE, CARRY]), [['"Unused leave expires in March." [1]']]);
    expect(result.prose).toBe('Under Staff Rules: Unused leave expires in March [2].');
  });

  test('for a single fact the model reads only the quote that answers, under the reader’s number', async () => {
    const answering = { ...LEAVE, lines: LEAVE.lines.map((line) => ({ ...line, role: 'answer' as const })) };
    const runnerUp = { ...CARRY, lines: CARRY.lines.map((line) => ({ ...line, role: 'support' as const })) };
    const { requests } = await write(answerOf([runnerUp, answering], 'fact'), [[GOOD]]);
    expect(requests[0]!.messages.at(-1)!.content).toMatch(
      /^<passages>\n\[2\] Staff Rules\n"You get 25[^\n]*\n<\/passages>/,
    );
  });

  test('the model is spared the sentences that only surround a quote, but the checks read them', async () => {
    const quote = excerptFrom('You may borrow 4 books. This does not apply to interns.');
    const lines = quote.lines.map((line, at) => (at ? { ...line, role: 'context' as const } : line));
    const { requests, result } = await write(answerOf([{ ...quote, lines }], 'fact'), [
      ['You may borrow 4 books [1].'],
    ]);
    expect(requests[0]!.messages.at(-1)!.content).not.toContain('interns');
    expect(result.writing!.withheld).toEqual(['condition']);
  });

  test('the model reads a lead-in that ends in a full stop', async () => {
    const quote = excerptFrom('The following are not reimbursed.\n\n- Wine');
    const lines = quote.lines.map((line, at) => (at ? line : { ...line, role: 'context' as const }));
    const { requests } = await write(answerOf([{ ...quote, lines }], 'fact'), [[GOOD]]);
    expect(requests[0]!.messages.at(-1)!.content).toContain('not reimbursed');
  });

  test('thoughts are never shown, and a model that runs on is cut short', async () => {
    const { result } = await write(answerOf([LEAVE]), [
      ['<thi', 'nk>Leave is paid [1].', '</think>\n', `${GOOD} `.repeat(3), null],
    ]);
    expect(result.prose).toBe(GOOD);
  });

  test.each([
    { help: { message: 'You are not alone.', contact: null, excerpts: [] } },
    { conflicts: [{ excerpts: [LEAVE, CARRY] }] },
    answerOf([]),
  ])('no model is called for a disclosure, a conflict or a refusal (%#)', async (own) => {
    const { requests, result } = await write({ ...answerOf([LEAVE]), ...own }, []);
    expect([requests, result.prose]).toEqual([[], null]);
  });
});

describe('what is shown', () => {
  async function shown(policy: string, question: string, reply: string, confidence = 1) {
    const answer = answerOf([excerptFrom(policy)], 'fact', question);
    answer.parts[0]!.confidence = confidence;
    const { result } = await write(answer, [reply.split(/(?= )/)]);
    return result.prose ?? result.writing!.withheld;
  }

  test.each([
    ['You may drink alcohol in the office occasionally.', 'You may drink alcohol in the office'],
    ['You may work abroad if your manager agrees.', 'You may work abroad'],
    ['You may work abroad with written approval.', 'You may work abroad'],
    ['You get 3 weeks of notice (depending on the role).', 'You get 3 weeks of notice'],
    ['Permanent employees receive stock units.', 'You receive stock units'],
    ['You may borrow 4 books. This does not apply to interns.', 'You may borrow 4 books'],
    ['If you are relocating:\n\n- You may claim removal costs.', 'You may claim removal costs'],
  ])('"%s" is never shown without its condition', async (policy, sentence) => {
    expect(await shown(policy, 'What are the rules?', `${sentence} [1].`)).toEqual(['condition']);
  });

  test('a rule waits for the sentence that gives its exception, and goes if that one is withheld', async () => {
    const policy = 'You may borrow 4 books. This does not apply to interns.';
    const reply = 'You may borrow 4 books [1]. This does not apply to interns [1].';
    expect(await shown(policy, 'How many?', reply)).toBe(reply);
    expect(await shown(policy, 'How many?', reply.replace('interns [1]', 'interns [2]'))).toEqual([
      'condition',
      'citation',
    ]);
  });

  test('a bare label, or a sentence that leans on a withheld one, is a fragment', async () => {
    expect(await shown('Provided to: Members', 'Who?', 'Provided to: Members [1].')).toEqual(['fragment']);
    expect(await shown('25 days, rising to 30.', 'How much?', '25 days [1].')).toEqual(['fragment']);
    const policy = 'Leave lasts 25 days. It expires in March.';
    expect(await shown(policy, 'How long?', 'Leave lasts 9 days [1]. It expires in March [1].')).toEqual([
      'figure',
      'fragment',
    ]);
  });

  test.each([
    ['If you have idle time logged. Remove it by Monday.', 'If you have idle time logged [1].'],
    ['Claims may be refused because:\n\n- They are late.', 'Claims may be refused because [1].'],
  ])('half of "%s" is a fragment', async (policy, reply) => {
    expect(await shown(policy, 'What are the rules?', reply)).toEqual(['fragment']);
  });

  test('a ban that is typed without its apostrophe is still a ban', async () => {
    const [policy, reply] = ['You cant move hours between weeks.', "You can't move hours between weeks [1]."];
    expect(await shown(policy, 'Moving hours', reply)).toBe(reply);
    expect(await shown(policy, 'Moving hours', reply.replace("can't", 'can'))).toEqual(['reversed']);
  });

  test('a sentence goes on past "etc."', async () => {
    const policy = 'Pens, paper, etc. are paid for.';
    expect(await shown(policy, 'Who pays?', 'Pens, paper, etc. are paid for [1].')).toBe(
      'Pens, paper, etc. are paid for [1].',
    );
  });

  test('a yes stays only if the clause speaks of all that was asked', async () => {
    const [policy, reply] = ['Partners count as dependents.', 'Yes, partners count as dependents [1].'];
    expect(await shown(policy, 'Is my partner a dependent?', reply)).toBe(reply);
    expect(await shown(policy, 'Is my former partner a dependent?', reply)).toBe('Partners count as dependents [1].');
    expect(await shown(policy, 'Is my partner a dependent?', reply, 0.7)).toBe('Partners count as dependents [1].');
  });

  test('a yes or no is left off when it turns on the asker’s own figure', async () => {
    const policy = 'Full-time staff work 30 hours or more, and part-time staff work fewer.';
    const reply = `Yes, ${policy.toLowerCase().slice(0, -1)} [1].`;
    expect(await shown(policy, 'I work 30 hours, am I part-time?', reply)).toBe(`${policy.slice(0, -1)} [1].`);
  });

  test('the question, turned into a statement, is withheld', async () => {
    const policy = 'A separate guide describes the best practice on setting goals.';
    expect(await shown(policy, 'Who sets my goals?', 'You set your goals [1].')).toEqual(['unsupported']);
  });
});

describe('failure', () => {
  const sure = answerOf([LEAVE]);

  test('Stop ends it although the model never returns, and keeps what was shown', async () => {
    const stopper = new AbortController();
    const onEvent = ({ type }: { type: string }) => type === 'sentence' && setTimeout(() => stopper.abort());
    const { result } = await write(sure, [[`${GOOD} Also`, null]], { signal: stopper.signal, onEvent });
    expect(result).toMatchObject({ status: 'answered', prose: GOOD, writing: { outcome: 'stopped' } });
  });

  test.each([
    [[[null]], /stopped responding/],
    [[['You get 25 days [1] unless', new Error('It broke.')]], /It broke/],
    [[[promptTooLong()]], /too long/],
  ])('ends in a message and the quotes (%#)', async (replies, note) => {
    const { result } = await write(sure, replies, { silenceMilliseconds: 500 });
    expect(result).toMatchObject({
      status: 'answered',
      prose: null,
      writing: { outcome: 'failed', note: expect.stringMatching(note) },
    });
    expect(result.citations).toHaveLength(1);
  });

  test('an overlong prompt is tried again with less evidence', async () => {
    const further = [1, 2, 3, 4].map((at) => excerptFrom('Desks are shared by all. '.repeat(40), `${at}.md`));
    const { result, requests } = await write(answerOf([LEAVE, ...further]), [[promptTooLong()], [GOOD]]);
    expect(result.prose).toBe(GOOD);
    expect(requests[1]!.messages.at(-1)!.content.length).toBeLessThan(requests[0]!.messages.at(-1)!.content.length / 2);
  });
});
