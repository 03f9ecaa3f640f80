// A model behind OpenAI's chat-completions API, as llama.cpp, Ollama and LM Studio offer it.
import { createParser } from 'eventsource-parser';
import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { promptTooLong, type ChatModel, type ChatRequest, type Piece } from './chat.ts';
import { web, type Reply, type StopSignal } from './web.ts';

/** The API does not tell a model's window. This is the smallest that those servers start with. */
const USUAL_WINDOW_TOKENS = 4096;
const MAX_EVENT_CHARACTERS = 1_000_000;
const OVERLONG = /context[ _](?:size|length|window)|too many tokens|prompt is too long/i;
/** Ollama lists these beside its local models, and forwards their prompts to its maker's servers. */
const CLOUD_NAME = /[:-]cloud$/i;

export interface ListedModel {
  id: string;
  windowTokens: number;
  /** Whether the server would pass questions and passages on to another machine. */
  isCloud: boolean;
}

const optionalText = z.catch(z.optional(z.string()), undefined);
const listingSchema = z.object({
  data: z.array(z.object({ id: z.string(), meta: z.catch(z.optional(z.object({ n_ctx: z.number() })), undefined) })),
});
const ollamaListingSchema = z.object({ models: z.array(z.object({ name: z.string(), remote_host: optionalText })) });

export function cloudWarning(model: string): string {
  return `${model} is a cloud model: the server passes each question, and the passages found for it, to another machine.`;
}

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

/** The data of each server-sent event. */
async function* eventsOf({ body }: Reply): AsyncGenerator<string> {
  const reader = body?.getReader();
  const decoder = new web.TextDecoder();
  const events: string[] = [];
  let isOverlong = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT_CHARACTERS,
    onEvent: ({ data }) => events.push(data),
    onError: ({ type }) => (isOverlong ||= type === 'max-buffer-size-exceeded'),
  });
  for (let isOver = !reader; !isOver && !isOverlong;) {
    const { value } = (await reader?.read().catch(() => undefined)) ?? {};
    isOver = !value;
    // Some servers hang up without the blank line that ends their last event.
    parser.feed(value ? decoder.decode(value, { stream: true }) : '\n\n');
    yield* events.splice(0);
  }
}

/** Reads server-sent events, or the single JSON reply of a server that does not stream. */
async function* piecesOf(reply: Reply): AsyncGenerator<Piece> {
  const isWhole = reply.headers.get('content-type')?.includes('application/json');
  for await (const data of isWhole ? [await reply.text()] : eventsOf(reply)) {
    if (data.trim() === '[DONE]') return;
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
  private found?: ListedModel;

  /** `address` comes from `serverAddress`. Without a `model`, the server must have just one on this machine. */
  constructor(
    private readonly address: string,
    private readonly model?: string,
    private readonly warn?: (message: string) => void,
  ) {}

  async listModels(signal?: StopSignal): Promise<ListedModel[]> {
    const listed = (await this.listing(`${this.address}/models`, listingSchema, signal))?.data ?? [];
    // A cloud model can be copied under any name, and only Ollama's own list then tells. Its names all have a tag.
    const tags = listed.some(({ id }) => id.includes(':'))
      ? await this.listing(this.address.replace(/(?:\/v1)?$/, '/api/tags'), ollamaListingSchema, signal)
      : undefined;
    const isRemote = (id: string): boolean =>
      !!tags?.models.some(({ name, remote_host }) => name === id && remote_host);
    return listed
      .filter(({ id }) => id && !/embed/i.test(id))
      .map(({ id, meta }) => ({
        id,
        windowTokens: meta?.n_ctx || USUAL_WINDOW_TOKENS,
        isCloud: CLOUD_NAME.test(id) || isRemote(id),
      }));
  }

  /** The one that was named, or else the only local one. It throws if the user must choose. */
  choose(models: readonly ListedModel[]): ListedModel {
    const { model = 'default' } = this;
    const unlisted = { id: model, windowTokens: USUAL_WINDOW_TOKENS, isCloud: CLOUD_NAME.test(model) };
    if (this.model || !models.length)
      return models.find(({ id }) => id === model || id === `${model}:latest`) ?? unlisted;
    const [only, another] = models.filter(({ isCloud }) => !isCloud);
    if (only && !another) return only;
    const names = models.map(({ id, isCloud }) => (isCloud ? `${id} (cloud)` : id)).join(', ');
    const remedy = `Name the one to use, in Settings or with --llm-model: ${names}.`;
    throw serverError(only ? 'has several models' : 'has only cloud models, which leave this machine', remedy);
  }

  async prepare(signal: StopSignal): Promise<{ name: string; windowTokens: number }> {
    if (!this.found) {
      this.found = this.choose(await this.listModels(signal));
      if (this.found.isCloud) this.warn?.(cloudWarning(this.found.id));
    }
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
      this.send(`${this.address}/chat/completions`, {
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

  private async listing<Listing>(
    url: string,
    schema: z.ZodMiniType<Listing>,
    signal?: StopSignal,
  ): Promise<Listing | undefined> {
    return z.safeParse(schema, parse(await (await this.send(url, { signal })).text())).data;
  }

  private async send(url: string, init: object): Promise<Reply> {
    try {
      // A redirect could take the question and the policies to another host.
      return await web.fetch(url, {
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
