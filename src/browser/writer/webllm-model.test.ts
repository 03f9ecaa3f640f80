// WebLLM's real client and real worker-side handler, talking to each other. Only the engine on the GPU is fake.
import { WebWorkerMLCEngineHandler } from '@mlc-ai/web-llm';
import { expect, test, vi } from 'vitest';
import { replyTo } from '../../core/writing/chat.ts';
import { WEB_MODELS } from '../../core/writing/hosting.ts';
import { WebLlmModel } from './webllm-model.ts';
import { requestOf, WebLlmSession } from './webllm-session.ts';

const MODEL = { ...WEB_MODELS[0]!, integrity: { model_lib: `sha256-${'A'.repeat(43)}=` } };
const REQUEST = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 50 };
const chunk = (content: string) => ({ choices: [{ delta: { content } }] });
const named = (name: string, message = '') => Object.assign(new Error(message), { name });

class FakeWorker extends EventTarget {
  onmessage?: (event: unknown) => void;
  terminate = vi.fn();
  handler = new WebWorkerMLCEngineHandler();

  constructor(engine: object) {
    super();
    this.handler.postMessage = (data) => void setTimeout(() => this.onmessage?.(new MessageEvent('message', { data })));
    Object.assign(this.handler.engine, { reload: async () => {}, ...engine });
  }

  postMessage(data: unknown) {
    setTimeout(() => this.handler.onmessage(new MessageEvent('message', { data: structuredClone(data) })));
  }
}

function start(engine: object) {
  const workers: FakeWorker[] = [];
  const onProgress = vi.fn();
  const model = new WebLlmModel(
    MODEL,
    onProgress,
    async () => {
      workers.push(new FakeWorker(engine));
      return new WebLlmSession(workers.at(-1) as unknown as Worker, MODEL);
    },
    (_, load) => load(),
  );
  async function reply(request: object = REQUEST, signal?: AbortSignal) {
    let last;
    for await (last of replyTo(model, { ...REQUEST, ...request }, { signal }));
    return last?.text;
  }
  return { model, workers, onProgress, reply };
}

async function* greeting() {
  yield* ['<think>\n\n</think>\n\n', 'Good', ' day.'].map(chunk);
}

test('loads once, when first needed, with its hashes; and streams without the think block', async () => {
  const chatCompletion = vi.fn(greeting);
  const { workers, reply } = start({ chatCompletion });
  expect(workers).toHaveLength(0);
  expect([await reply(), await reply({ grammar: 'root ::= "x"' })]).toEqual(['Good day.', 'Good day.']);
  expect(workers).toMatchObject([
    { handler: { engine: { appConfig: { model_list: [{ model_id: MODEL.id, integrity: MODEL.integrity }] } } } },
  ]);
  expect(chatCompletion).toHaveBeenLastCalledWith(
    expect.objectContaining({
      temperature: 0,
      stream: true,
      extra_body: { enable_thinking: false },
      response_format: { type: 'grammar', grammar: 'root ::= "x"' },
    }),
  );
});

test('only a model that thinks is told not to', () => {
  const told = WEB_MODELS.filter((model) => requestOf(REQUEST, model).extra_body).map(({ name }) => name);
  expect(new Set(told)).toEqual(new Set(['Qwen3-0.6B', 'Qwen3-1.7B', 'Qwen3-4B']));
});

/** Each load gets as far as the next fraction, and then loses the network. Null fails before the weights. */
function breakingAt(...fractions: (number | null)[]) {
  return start({
    async reload(this: { initProgressCallback(report: object): void }) {
      const progress = fractions.shift();
      if (progress === undefined) return;
      if (progress !== null) this.initProgressCallback({ progress, text: 'Fetching param cache' });
      throw new TypeError('Failed to fetch');
    },
  });
}

test('a download carries on after failed files, while it gets further', async () => {
  const { model, workers } = breakingAt(0.1, null, 0.2, 0.2, 0.3);
  await model.download([0, 0]);
  expect(workers).toHaveLength(6);
});

test.each([
  [[0.1, 0.1, 0.1], 3],
  [[null], 1],
])('a download that stops at %j is given up', async (fractions, tries) => {
  const { model, workers } = breakingAt(...fractions);
  await expect(model.download([0, 0])).rejects.toThrow('could not be fetched');
  expect(workers).toHaveLength(tries);
});

test('tells the progress of a download', async () => {
  const { model, onProgress } = start({
    async reload(this: { initProgressCallback(report: object): void }) {
      this.initProgressCallback({ progress: 0.5, text: 'Fetching param cache[1/2]' });
      this.initProgressCallback({ progress: 1, text: 'Loading model from cache[2/2]' });
    },
  });
  await model.load();
  expect(onProgress.mock.calls.flat()).toEqual([
    { phase: 'downloading', fraction: 0.5 },
    { phase: 'loading', fraction: 1 },
  ]);
});

test('Stop returns while the prompt is still being read, and the next request waits for the lock', async () => {
  const log: string[] = [];
  const stopper = new AbortController();
  let finishReading = () => {};
  async function* slow() {
    try {
      await new Promise<void>((resolve) => ((finishReading = resolve), stopper.abort()));
      for (;;) yield chunk('more');
    } finally {
      log.push('released');
    }
  }
  const chatCompletion = vi.fn(() => (log.push('second'), greeting())).mockImplementationOnce(slow);
  const { reply } = start({ chatCompletion, interruptGenerate: () => log.push('interrupted') });
  await expect(reply(REQUEST, stopper.signal)).rejects.toThrow('Stopped');
  const second = reply();
  await vi.waitUntil(() => log.length, 60_000);
  finishReading();
  expect(await second).toBe('Good day.');
  expect(log).toEqual(['interrupted', 'released', 'second']);
});

test('a crashed worker ends the pending request, and the next one gets a new worker', async () => {
  const crash = () => (
    workers[0]!.dispatchEvent(Object.assign(new Event('error'), { message: 'Aborted()' })),
    new Promise(() => {})
  );
  const { workers, reply } = start({ chatCompletion: vi.fn<() => unknown>(greeting).mockImplementationOnce(crash) });
  await expect(reply()).rejects.toThrow(/failed \(Aborted/);
  expect(await reply()).toBe('Good day.');
  expect(workers.map(({ terminate }) => terminate.mock.calls.length > 0)).toEqual([true, false]);
});

test('a model that WebLLM unloaded after losing the device is reported', async () => {
  // The real engine's own complaint: the fake reload has loaded nothing.
  await expect(start({}).reply()).rejects.toThrow(/dropped the language model/);
});

test('an overlong prompt is told apart, and costs no reload', async () => {
  const chatCompletion = vi.fn(greeting).mockRejectedValueOnce(named('ContextWindowSizeExceededError'));
  const { reply, workers } = start({ chatCompletion });
  await expect(reply()).rejects.toMatchObject({ code: 'limit' });
  await reply();
  expect(workers).toHaveLength(1);
});

test.each([
  [named('QuotaExceededError', "Failed to execute 'add' on 'Cache': Quota exceeded."), /no room/],
  [named('DeviceLostError', 'The WebGPU device was lost while loading the model.'), /dropped/],
  [named('WebGPUNotAvailableError'), /cannot run/],
])('a load that fails with %s says so', async (error, message) => {
  const { model, workers } = start({ reload: () => Promise.reject(error) });
  await expect(model.load()).rejects.toThrow(message);
  expect(workers[0]!.terminate).toHaveBeenCalled();
});

test('closing ends a download', async () => {
  const { model } = start({ reload: () => (model.close(), new Promise(() => {})) });
  await expect(model.load()).rejects.toMatchObject({ code: 'cancelled' });
});
