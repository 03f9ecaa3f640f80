import { describe, expect, test, vi } from 'vitest';
import { toResult } from '../answers/result.ts';
import { blankAnswer, type Answer, type Excerpt } from '../answers/types.ts';
import { promptTooLong, type ChatModel, type ChatRequest } from './chat.ts';
import type { WritingOptions } from './options.ts';
import { tokensOf } from './prompt.ts';
import { blindEmbedder, excerptFrom } from './test-evidence.ts';
import { writeAnswer } from './write.ts';
import { isSureEnough } from '../ranking/confidence.ts';

const QUESTION = 'How much leave do I get?';
const LEAVE = excerptFrom('You get 25 days of paid leave a year.');
const CARRY = excerptFrom('Unused leave expires in March.', 'carry.md');
const GOOD = 'You get 25 days of paid leave a year [1].';
const REWRITES = '{"variants": ["Annual leave?", "Vacation days?", "Time off?"], "answer": "Staff get some leave."}';
const [YES, NO] = ['{"answers": "yes", "clause": 1}', '{"answers": "no", "clause": 0}'];
const UNSURE = Array.from({ length: 100 }, (_, at) => at / 100).find((confidence) =>
  isSureEnough(confidence, 'lenient'),
)!;

function answerOf(confidence: number, excerpts: Excerpt[], further: Excerpt[] = []): Answer {
  const parts = [{ question: QUESTION, confidence, excerpts, unsure: !excerpts.length && confidence >= UNSURE }];
  const evidence = [{ question: QUESTION, shape: 'fact' as const, excerpts: further }];
  return { ...blankAnswer(QUESTION, excerpts.length ? 'answered' : 'refused'), parts, evidence };
}

/** A reply of null never comes. */
async function write(
  answer: Answer,
  replies: (string | Error | null)[][],
  options: WritingOptions = {},
  second = answer,
  windowTokens = 4096,
) {
  const requests: ChatRequest[] = [];
  const model: ChatModel = {
    prepare: async () => ({ name: 'fake', windowTokens }),
    async *complete(request) {
      for (const text of replies[requests.push(request) - 1]!) {
        if (text instanceof Error) throw text;
        yield { text: text ?? (await new Promise<string>(() => {})) };
      }
    },
  };
  const askAgain = vi.fn(async ({ secondLooks }) => (secondLooks[0].isAccepted ? answerOf(UNSURE, [LEAVE]) : second));
  const written = await writeAnswer(answer, { model, embedder: blindEmbedder, askAgain }, options);
  return {
    written,
    result: toResult(written),
    requests,
    askAgain,
    steps: written.prose?.steps.map(({ step }) => step),
  };
}

describe('writing', () => {
  test('a clear fact takes the short path, and the quotes stay as they were', async () => {
    const { result, steps } = await write(answerOf(1, [LEAVE]), [[GOOD]]);
    expect(steps).toEqual(['route', 'write']);
    expect(result.prose).toBe(GOOD);
    expect(result.citations).toEqual(toResult(answerOf(1, [LEAVE])).citations);
    expect(result.writing!.budget!.limit).toBeLessThan(1500);
  });

  test('what fails a check appears nowhere, and the reader is told', async () => {
    const events: unknown[] = [];
    const reply = `You get 99 days of paid leave a year [1]. ${GOOD} Leave is paid [7].`;
    const { result } = await write(answerOf(1, [LEAVE]), [[reply]], { onEvent: (event) => events.push(event) });
    expect(result.prose).toBe(GOOD);
    expect(result.writing).toMatchObject({
      withheld: ['figure', 'citation'],
      note: expect.stringMatching(/^2 sentences were withheld/),
    });
    expect(JSON.stringify([result, events])).not.toMatch(/99 days|\[7\]|verified/i);
  });

  test('a true sentence under the wrong citation, or none, is withheld', async () => {
    const reply = 'Unused leave expires in March [1]. You get 25 days of paid leave a year.';
    const { result } = await write(answerOf(1, [LEAVE], [CARRY]), [[reply]]);
    expect(result.prose).toBeNull();
    expect(result.writing!.withheld).toEqual(['name', 'citation']);
  });

  test('a passage beyond the quotes gets the next number, and joins the citations', async () => {
    const unused = excerptFrom('Desks are shared.', 'desks.md');
    const { result } = await write(answerOf(1, [LEAVE], [unused, CARRY]), [['Unused leave expires in March [3].']]);
    expect(result.prose).toBe('Unused leave expires in March [2].');
    expect(result.citations.map(({ file }) => file)).toEqual(['rules.md', 'carry.md']);
  });

  test('thoughts are never shown, and a model that runs on is cut short', async () => {
    const { result } = await write(answerOf(1, [LEAVE]), [
      ['<thi', 'nk>Leave is paid [1].', '</think>\n', `${GOOD} `.repeat(3), null],
    ]);
    expect(result.prose).toBe(GOOD);
  });

  test.each([
    { help: { message: 'You are not alone.', contact: null, excerpts: [] } },
    { conflicts: [{ excerpts: [LEAVE, CARRY] }] },
    answerOf(0, []),
  ])('no model is called for a disclosure, a conflict or a clear refusal (%#)', async (own) => {
    const { requests, result } = await write({ ...answerOf(1, [LEAVE]), ...own }, []);
    expect([requests, result.prose]).toEqual([[], null]);
  });
});

describe('routing', () => {
  const unsure = answerOf(UNSURE, [LEAVE]);
  const refused = answerOf(UNSURE, [], [LEAVE]);

  test('when unsure, it searches once more with four wordings, and writes after a yes', async () => {
    const { result, steps, askAgain } = await write(unsure, [[REWRITES], [YES], [GOOD]]);
    expect(steps).toEqual(['route', 'rewrite', 'search', 'review', 'write']);
    expect(askAgain.mock.calls.map(([{ secondLooks }]) => secondLooks[0].wordings.length)).toEqual([4]);
    expect(result.prose).toBe(GOOD);
  });

  test.each([
    [[[REWRITES], [NO]]],
    [[[REWRITES], ['Yes indeed']]],
    [[[REWRITES], ['{"answers": true}']]],
    [[['{"variants": [1, 2], "answer": null}']]],
    [[['}{']]],
    [[['']]],
  ])('a no, or anything malformed, leaves the quoted result: %j', async (replies) => {
    const { result, requests } = await write(unsure, replies);
    expect(requests).toHaveLength(replies.length);
    expect({ ...result, writing: undefined }).toEqual(toResult(unsure));
    expect(result.writing).toMatchObject({ outcome: 'declined', note: expect.stringContaining('wrote nothing') });
  });

  test('by default the model is not even asked to overturn a refusal', async () => {
    const { result, requests } = await write(refused, [[REWRITES], [YES]]);
    expect([result.status, requests.length]).toEqual(['refused', 1]);
  });

  test.each([
    [YES, 'answered'],
    ['{"answers": "yes", "clause": 0}', 'refused'],
    ['{"answers": "yes", "clause": 9}', 'refused'],
    [NO, 'refused'],
  ])('where it may overturn, %s leaves the question %s', async (verdict, status) => {
    expect((await write(refused, [[REWRITES], [verdict], [GOOD]], { mayOverturn: true })).result.status).toBe(status);
  });

  test('a clause that the second search finds is quoted if both graders pass it', async () => {
    const found = answerOf(1, [LEAVE]);
    expect((await write(refused, [[REWRITES], [YES], [GOOD]], {}, found)).result).toMatchObject({
      status: 'answered',
      prose: GOOD,
    });
    expect((await write(refused, [[REWRITES], [NO]], {}, found)).result.status).toBe('refused');
  });

  test.each([
    [unsure, 'rewriting', [[YES], [GOOD]]],
    [unsure, 'second-grade', [[REWRITES], [GOOD]]],
    [answerOf(1, [LEAVE]), 'short-path', [[REWRITES], [YES], [GOOD]]],
  ] as const)('each stage can be switched off (%#)', async (answer, stage, replies) => {
    const { result, requests } = await write(
      answer,
      replies.map((reply) => [...reply]),
      { without: [stage] },
    );
    expect([result.prose, requests.length]).toEqual([GOOD, replies.length]);
  });
});

describe('several parts', () => {
  // The same words twice, so only their position tells them apart.
  const both = (first: Answer, second: Answer): Answer => ({
    ...first,
    question: `${QUESTION} ${QUESTION}`,
    parts: [...first.parts, ...second.parts],
    evidence: [...first.evidence!, ...second.evidence!],
  });

  test('only the unsure one is searched for again, and a doubt leaves the other its prose', async () => {
    const unsure = answerOf(UNSURE, [CARRY]);
    const replies = [[REWRITES], [NO], [GOOD]];
    const { result, askAgain, requests } = await write(both(answerOf(1, [LEAVE]), unsure), replies, {}, unsure);
    expect(askAgain.mock.calls.map(([{ secondLooks }]) => secondLooks)).toMatchObject([[{ position: 1 }]]);
    expect(requests[1]!.messages[1]!.content).toContain('expires in March');
    expect(requests[2]!.messages[1]!.content).not.toContain('expires in March');
    expect(result).toMatchObject({ prose: GOOD, writing: { note: expect.stringContaining('only quoted') } });
  });

  test('when a refused one is quoted after all, the other is asked as at first', async () => {
    const partial = both(answerOf(1, [CARRY]), answerOf(UNSURE, []));
    const { askAgain } = await write(partial, [[REWRITES], [YES], [GOOD]], {}, answerOf(1, [LEAVE]));
    expect(askAgain.mock.lastCall![0].secondLooks).toEqual([
      { position: 0, wordings: [] },
      { position: 1, wordings: expect.arrayContaining(['Time off?']), isAccepted: true },
    ]);
  });
});

describe('what the model is asked', () => {
  test('a part is reworded and graded with the asker’s situation', async () => {
    const question = `I am going on paternity leave. ${QUESTION}`;
    const { requests } = await write({ ...answerOf(UNSURE, [LEAVE]), question }, [[REWRITES], [NO]]);
    for (const at of [0, 1])
      expect(requests[at]!.messages[1]!.content).toMatch(/Question: .*paternity leave.*How much/);
  });

  test('the second grade keeps within the window', async () => {
    const long = [1, 2, 3, 4].map((at) => excerptFrom('Desks are shared by all. '.repeat(30), `${at}.md`));
    const { requests } = await write(answerOf(UNSURE, [LEAVE]), [[REWRITES], [NO]], {}, answerOf(1, long), 1024);
    expect(requests[1]!.messages[1]!.content).toMatch(/25 days[^]*Desks/);
    expect(tokensOf(requests[1]!.messages) + requests[1]!.maxTokens).toBeLessThanOrEqual(1024);
  });
});

describe('failure', () => {
  const sure = answerOf(1, [LEAVE]);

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
    const further = [1, 2, 3, 4].map((at) => excerptFrom('Desks are shared by all. '.repeat(20), `${at}.md`));
    const { result, requests } = await write(answerOf(1, [LEAVE], further), [[promptTooLong()], [GOOD]]);
    expect(result.prose).toBe(GOOD);
    expect(requests[1]!.messages[1]!.content.length).toBeLessThan(requests[0]!.messages[1]!.content.length / 2);
  });
});
