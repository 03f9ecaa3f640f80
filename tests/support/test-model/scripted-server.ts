// A stand-in model server, for tests that need a model to say or do one exact thing.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Message } from '../../../src/core/writing/chat.ts';

export type SentRequest = Record<string, unknown> & { messages: Message[] };

export interface ScriptedServer {
  url: string;
  requests: SentRequest[];
  /** One with a `remote_host` is listed as Ollama lists a cloud model. */
  models: { name: string; remote_host?: string }[];
  /** What Ollama would list as loaded. */
  loaded: { name: string; context_length: number }[];
  /** Answers requests to these paths with an error status. */
  statuses: Record<string, number>;
  /** Gives the whole reply, or else answers through `response` itself. */
  script: (request: SentRequest, response: ServerResponse) => string | undefined;
  close(): Promise<void>;
}

export function sendText(response: ServerResponse, content: string, finish: string | null = null): void {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(`data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: finish }] })}\n\n`);
}

export async function startScriptedServer(): Promise<ScriptedServer> {
  const server = createServer(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    const { models, loaded, statuses } = scripted;
    const status = statuses[request.url ?? ''];
    if (status) return response.writeHead(status).end();
    if (request.url === '/api/ps') return response.end(JSON.stringify({ models: loaded }));
    if (request.url === '/api/tags') return response.end(JSON.stringify({ models }));
    if (request.method !== 'POST')
      return response.end(JSON.stringify({ data: models.map(({ name }) => ({ id: name })) }));
    const sent = (await json(request)) as SentRequest;
    if (!Object.hasOwn(sent, 'messages')) return response.writeHead(400).end();
    scripted.requests.push(sent);
    const reply = scripted.script(sent, response);
    if (reply === undefined) return;
    for (const word of reply.split(/(?= )/)) sendText(response, word);
    sendText(response, '', 'stop');
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const scripted: ScriptedServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    models: [{ name: 'scripted' }],
    loaded: [],
    statuses: {},
    script: () => '',
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return scripted;
}
