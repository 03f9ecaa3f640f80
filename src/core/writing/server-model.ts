// A model behind OpenAI's chat-completions API, as llama.cpp, Ollama and LM Studio offer it.
import { ProvisoError } from '../errors.ts';
import { promptTooLong, type ChatModel, type ChatRequest, type Piece } from './chat.ts';
import { web, type Reply, type StopSignal } from './web.ts';

/** The API does not tell a model's window. This is the smallest that those servers start with. */
const USUAL_WINDOW_TOKENS = 4096;
const MAX_LINE_CHARACTERS = 1_000_000;
const OVERLONG = /context[ _](?:size|length|window)|too many tokens|prompt is too long/i;

interface Completion {
  error?: string | { message?: string };
  choices?: { delta?: { content?: unknown }; message?: { content?: unknown }; finish_reason?: string | null }[];
}

const serverError = (problem: string, remedy = 'Check its log, then ask again.'): ProvisoError =>
  new ProvisoError('models', `The model server ${problem}.`, remedy);

function parse<Shape>(json: string): Shape | undefined {
  try {
    return (JSON.parse(json) ?? undefined) as Shape | undefined;
  } catch {
    return undefined;
  }
}

function complaint(what: string, error: Completion['error']): ProvisoError {
  const message = String((typeof error === 'string' ? error : error?.message) ?? '');
  if (OVERLONG.test(message)) return promptTooLong();
  return serverError(message ? `${what}: ${message.slice(0, 200).replace(/\.$/, '')}` : what);
}

async function* linesOf({ body }: Reply): AsyncGenerator<string> {
  const reader = body?.getReader();
  const decoder = new web.TextDecoder();
  let rest = '';
  while (reader && rest.length < MAX_LINE_CHARACTERS) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    const lines = (rest + decoder.decode(value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

/** Reads server-sent events, or the single JSON reply of a server that does not stream. */
async function* piecesOf(reply: Reply): AsyncGenerator<Piece> {
  const isWhole = reply.headers.get('content-type')?.includes('application/json');
  for await (const line of isWhole ? [`data:${await reply.text()}`] : linesOf(reply)) {
    if (!line.startsWith('data:')) continue;
    const data = line.slice('data:'.length).trim();
    if (data === '[DONE]') return;
    const { error, choices } = parse<Completion>(data) ?? {};
    if (error) throw complaint('failed', error);
    if (!Array.isArray(choices)) throw serverError('sent something other than a chat completion', 'Check its address.');
    const { delta, message, finish_reason: finish } = choices[0] ?? {};
    const content = (delta ?? message)?.content;
    yield { text: typeof content === 'string' ? content : '', isCut: finish === 'length' };
    if (finish || isWhole) return;
  }
  throw serverError('broke off its reply');
}

export class ServerModel implements ChatModel {
  private found?: { id: string; windowTokens: number };

  /** `address` comes from `serverAddress`. Without a `model`, the server's first is used. */
  constructor(
    private readonly address: string,
    private readonly model?: string,
  ) {}

  async listModels(signal?: StopSignal): Promise<{ id: string; windowTokens: number }[]> {
    type Listing = { data?: ({ id?: unknown; meta?: { n_ctx?: number } } | null)[] };
    const { data } = parse<Listing>(await (await this.send('/models', { signal })).text()) ?? {};
    return (Array.isArray(data) ? data : [])
      .map((entry) => ({
        id: String(entry?.id ?? ''),
        windowTokens: Number(entry?.meta?.n_ctx) || USUAL_WINDOW_TOKENS,
      }))
      .filter(({ id }) => id && !/embed/i.test(id));
  }

  async prepare(signal: StopSignal): Promise<{ name: string; windowTokens: number }> {
    this.found ??= (await this.listModels(signal)).find(({ id }) => !this.model || id === this.model) ?? {
      id: this.model ?? 'default',
      windowTokens: USUAL_WINDOW_TOKENS,
    };
    // llama.cpp may name a model by its whole path.
    return { name: this.found.id.replace(/^.*[\\/]|\.gguf$/g, ''), windowTokens: this.found.windowTokens };
  }

  async *complete({ messages, maxTokens, schema, grammar }: ChatRequest, signal: StopSignal): AsyncGenerator<Piece> {
    await this.prepare(signal);
    const standard = { model: this.found?.id, messages, temperature: 0, max_tokens: maxTokens, stream: true };
    const extensions = {
      grammar,
      response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      // Thinking would use up the reply's tokens. llama.cpp reads the first of these, and Ollama the second.
      chat_template_kwargs: { enable_thinking: false },
      reasoning_effort: 'none',
    };
    const post = (body: object): Promise<Reply> =>
      this.send('/chat/completions', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
        signal,
      });
    let reply = await post({ ...standard, ...extensions });
    if (reply.status === 400 || reply.status === 422) reply = await post(standard);
    if (reply.ok) return yield* piecesOf(reply);
    this.found = undefined;
    throw complaint(`answered ${reply.status}`, parse<Completion>(await reply.text())?.error);
  }

  private async send(path: string, init: object): Promise<Reply> {
    try {
      // A redirect could take the question and the policies to another host.
      return await web.fetch(this.address + path, {
        ...init,
        redirect: 'error',
        credentials: 'omit',
        cache: 'no-store',
      });
    } catch {
      const remedy = 'Check that it is running and, for a web page, that it allows the page’s origin.';
      throw serverError(`at ${this.address} cannot be reached`, remedy);
    }
  }
}
