import { once } from 'node:events';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { replyTo } from '../../core/writing/chat.ts';
import { serverAddress } from '../../core/writing/server-address.ts';
import { ServerModel } from '../../core/writing/server-model.ts';
import {
  sendText,
  startScriptedServer,
  type ScriptedServer,
} from '../../../tests/support/test-model/scripted-server.ts';
import { writerOf } from './writer.ts';

const server = await startScriptedServer();
afterAll(() => server.close());
beforeEach(
  () => void Object.assign(server, { requests: [], models: [{ name: 'scripted' }], loaded: [], statuses: {} }),
);

async function reply(script: ScriptedServer['script'], flags = {}, signal?: AbortSignal, warn = () => {}) {
  server.script = script;
  const request = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 20, grammar: 'root ::= "x"' };
  let last;
  for await (last of replyTo(writerOf({ llm: server.url, ...flags }, warn)!, request, { signal }));
  return last;
}

test.each([
  ['http://127.0.0.1:8080', 'http://127.0.0.1:8080/v1'],
  ['localhost:11434/v1/', 'http://localhost:11434/v1'],
  ['http://localhost:1234/api/v0/chat/completions', 'http://localhost:1234/api/v0'],
])('reads the address %s', (given, address) => expect(serverAddress(given)).toBe(address));

test.each([{ llm: '' }, { llm: 'file:///x' }, { llm: 'http://me:secret@localhost' }, { 'llm-model': 'x' }])(
  '%j is wrong usage',
  (flags) => {
    expect(() => writerOf(flags, () => {})).toThrow(expect.objectContaining({ code: 'usage' }));
  },
);

test('warns, before anything is sent, of a server on another machine', () => {
  const warn = vi.fn();
  writerOf({ llm: server.url }, warn);
  writerOf({ llm: 'http://models.invalid/v1' }, warn);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('models.invalid')]]);
});

test('streams at temperature 0, from the only model listed or the one named', async () => {
  expect((await reply(() => 'Grüße aus Köln'))?.text).toBe('Grüße aus Köln');
  await reply(() => '', { 'llm-model': 'other' });
  expect(server.requests).toMatchObject([{ model: 'scripted', temperature: 0, stream: true }, { model: 'other' }]);
});

const CLOUD = [{ name: 'gpt-oss:120b-cloud' }, { name: 'copy:latest', remote_host: 'https://models.invalid' }];

test('never picks a cloud model, and asks when there are several', async () => {
  server.models = CLOUD;
  await expect(reply(() => '')).rejects.toThrow('only cloud models');
  server.models = [...CLOUD, { name: 'qwen3:4b' }, { name: 'gemma3:1b' }];
  await expect(reply(() => '')).rejects.toMatchObject({ remedy: expect.stringContaining('qwen3:4b, gemma3:1b') });
  expect(server.requests).toEqual([]);
  server.models.pop();
  await reply(() => '');
  expect(server.requests).toMatchObject([{ model: 'qwen3:4b' }]);
});

test.for(['gpt-oss:120b-cloud', 'copy'])('warns, before anything is sent, that %s is a cloud model', async (name) => {
  server.models = CLOUD;
  const warnings = [];
  await reply(
    () => '',
    { 'llm-model': name },
    undefined,
    (message) => warnings.push([message, server.requests.length]),
  );
  expect(warnings).toEqual([[expect.stringContaining('is a cloud model'), 0]]);
});

test('asks again in plain OpenAI terms when a server rejects the extensions', async () => {
  const strict: ScriptedServer['script'] = ({ grammar }, response) =>
    grammar ? void response.writeHead(400).end() : 'Fine';
  expect((await reply(strict))?.text).toBe('Fine');
});

test('takes the reply of a server that does not stream', async () => {
  const whole = JSON.stringify({ choices: [{ message: { content: 'Whole' }, finish_reason: 'length' }] }, null, 1);
  expect(
    await reply((_, response) => void response.writeHead(200, { 'content-type': 'application/json' }).end(whole)),
  ).toEqual({ text: 'Whole', isCut: true });
});

test.each<[ScriptedServer['script'], RegExp]>([
  [
    (_, response) => void response.writeHead(500).end('{"error": {"message": "No memory."}}'),
    /answered 500: No memory\./,
  ],
  [(_, response) => void response.writeHead(400).end('{"error": "exceeds the available context size"}'), /too long/],
  [(_, response) => void response.end('data: {"error": "Crashed"}\n\n'), /failed: Crashed/],
  [(_, response) => void response.end('data: <html>\n\n'), /other than a chat completion/],
  [(_, response) => void response.end('<html>'), /broke off/],
  [(_, response) => void (sendText(response, 'Half'), response.end()), /broke off/],
  [(_, response) => void response.destroy(), /cannot be reached/],
])('names what a failing server did (%#)', (script, message) => expect(reply(script)).rejects.toThrow(message));

const { signal: never } = new AbortController();

test.each([
  [{ '/v1/models': 404 }, /answered 404/, /ends in \/v1/],
  [{ '/v1/models': 401 }, /answered 401/, /API key/],
  [{ '/v1/chat/completions': 401 }, /answered 401/, /API key/],
])('the check fails for %j', async (statuses, message, remedy) => {
  server.statuses = statuses;
  await expect(new ServerModel(server.url).check(never)).rejects.toMatchObject({
    message: expect.stringMatching(message),
    remedy: expect.stringMatching(remedy),
  });
});

test('the check passes a server with a model, without running it', async () => {
  expect(await new ServerModel(server.url).check(never)).toMatchObject([{ id: 'scripted' }]);
  expect(server.requests).toEqual([]);
  server.models = [];
  await expect(new ServerModel(server.url).check(never)).rejects.toThrow('lists no model');
});

test('a server that has no list of models still writes', async () => {
  server.statuses = { '/v1/models': 404 };
  expect((await reply(() => 'Fine'))?.text).toBe('Fine');
});

test('takes Ollama’s window to be its smallest, until it tells the real one', async () => {
  server.models = [{ name: 'qwen3:4b' }];
  const model = new ServerModel(server.url);
  expect((await model.prepare(never)).windowTokens).toBe(2048);
  server.loaded = [{ name: 'qwen3:4b', context_length: 8192 }];
  expect((await model.prepare(never)).windowTokens).toBe(8192);
});

test.each([{ reasoning: 'Hmm' }, { reasoning_content: 'Hmm', content: null }, { content: '<think>Hmm' }])(
  'says that a model only thought: %j',
  async (delta) => {
    const event = `data: ${JSON.stringify({ choices: [{ delta, finish_reason: 'length' }] })}\n\n`;
    await expect(reply((_, response) => void response.end(event))).rejects.toThrow('on thinking');
  },
);

test('in a page, a server that cannot be reached may be blocked by the browser', async () => {
  const remedyOf = () => reply((_, response) => void response.destroy()).catch(({ remedy }) => remedy);
  expect(await remedyOf()).not.toContain('Safari');
  vi.stubGlobal('location', { origin: 'https://site.invalid' });
  const remedy = await remedyOf();
  vi.unstubAllGlobals();
  expect(remedy).toMatch(/site\.invalid.*Chrome.*Safari/);
});

test('follows no redirect', async () => {
  const location = `${server.url}/elsewhere`;
  await expect(reply((_, response) => void response.writeHead(307, { location }).end())).rejects.toThrow(
    /cannot be reached/,
  );
  expect(server.requests).toHaveLength(1);
});

test('Stop hangs up, so that the server stops too', async () => {
  const stopper = new AbortController();
  let closed;
  const script: ScriptedServer['script'] = (_, response) => void ((closed = once(response, 'close')), stopper.abort());
  await expect(reply(script, {}, stopper.signal)).rejects.toThrow('Stopped');
  await expect(closed).resolves.toBeDefined();
});
