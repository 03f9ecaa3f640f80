// The weak model's wording differs between builds, so these assert behaviour and never text.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { markProse } from '../../../eval/writing/prose-marks.ts';
import { toResult } from '../../core/answers/result.ts';
import { replyTo, type ChatModel } from '../../core/writing/chat.ts';
import { packageRoot } from '../folders.ts';
import { open, type Policies } from '../open.ts';
import { hasTestModel, startLlamaServer, type LlamaServer } from '../../../tests/support/test-model/server.ts';
import { askWithWriter, writerOf } from './writer.ts';

const QUESTION = 'How many unused PTO days can I carry into next year?';
const saying = (content: string) => ({ messages: [{ role: 'user' as const, content }], maxTokens: 12 });

describe.runIf(hasTestModel())('with llama-server and SmolLM2-135M', () => {
  let server: LlamaServer;
  let model: ChatModel;
  let policies: Policies;
  beforeAll(async () => {
    [server, policies] = await Promise.all([
      startLlamaServer(2048),
      open(join(packageRoot(), 'data', 'people', 'leave.md')),
    ]);
    model = writerOf({ llm: server.url }, () => {})!;
  });
  afterAll(() => server.stop());

  test('a reply streams in pieces, and makes sense', async () => {
    const replies = [];
    for await (const { text } of replyTo(model, saying('What is the capital of France?'), {})) replies.push(text);
    expect(new Set(replies).size).toBeGreaterThan(3);
    expect(replies.at(-1)).toContain('Paris');
  });

  test('the quotes come first and stay, and whatever prose is shown rests on them', async () => {
    const order: string[] = [];
    const answer = await askWithWriter(policies, model, QUESTION, {
      onQuotes: () => order.push('quotes'),
      onSentence: () => order.push('sentence'),
    });
    const result = toResult(answer);
    const { outcome, sentences, withheld } = result.writing!;
    expect(outcome).toBe('written');
    expect(sentences.length + withheld.length).toBeGreaterThan(0);
    // The grammar leaves the model no way to omit or invent a citation.
    expect(withheld).not.toContain('citation');
    expect(order).toEqual(['quotes', ...sentences.map(() => 'sentence')]);
    expect(result.citations[0]!.quote).toContain('five unused PTO days');
    const question = { id: '1', kind: 'fact', question: QUESTION, history: [], facts: [] };
    expect(markProse({ variant: 'written', question, result }).grounded).not.toContain(0);
  });

  test('Stop, once the model has begun, leaves the quotes', async () => {
    const stopper = new AbortController();
    const stopping: ChatModel = {
      prepare: (signal) => model.prepare(signal),
      async *complete(request, signal) {
        for await (const piece of model.complete(request, signal)) yield (stopper.abort(), piece);
      },
    };
    const result = toResult(await askWithWriter(policies, stopping, QUESTION, { signal: stopper.signal }));
    expect(result).toMatchObject({ status: 'answered', prose: null, writing: { outcome: 'stopped' } });
  });

  test('the server’s window is found, and its complaint of an overlong prompt understood', async () => {
    expect(await model.prepare(AbortSignal.timeout(60_000))).toEqual({
      name: 'SmolLM2-135M-Instruct',
      windowTokens: 2048,
    });
    await expect(replyTo(model, saying('leave '.repeat(3000)), {}).next()).rejects.toMatchObject({ code: 'limit' });
  });

  test('a server that has gone leaves a message and the quotes', async () => {
    server.stop();
    const result = toResult(await askWithWriter(policies, model, QUESTION));
    expect(result).toMatchObject({
      status: 'answered',
      writing: { outcome: 'failed', note: expect.stringContaining('model server') },
    });
  });
});
