// A model behind OpenAI's chat-completions API, as llama.cpp, Ollama and LM Studio offer it.
import { createParser } from 'eventsource-parser';
import * as z from 'zod/mini';
import { ProvisoError } from '../errors.ts';
import { promptTooLong, readJson, type ChatModel, type ChatRequest, type ReplyText } from './chat.ts';
import { web, type Reply, type StopSignal } from './web.ts';

/** The API does not tell a model's window. This is the smallest that llama.cpp and LM Studio start with. */
const USUAL_WINDOW_TOKENS = 4096;
/** Ollama cuts a longer prompt without a word, and tells a model's window only once it is loaded. */
const OLLAMA_WINDOW_TOKENS = 2048;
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
const ollamaListingSchema = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: optionalText, context_length: z.optional(z.number()) })),
});
const failureSchema = z.object({ error: z.union([z.string(), z.object({ message: optionalText })]) });
// llama.cpp and LM Studio send thoughts as `reasoning_content`, and Ollama as `reasoning`.
const saidSchema = z.nullish(
  z.object({ content: optionalText, reasoning_content: optionalText, reasoning: optionalText }),
);
const completionSchema = z.object({
  choices: z.array(z.object({ delta: saidSchema, message: saidSchema, finish_reason: optionalText })),
});

export function cloudWarning(model: string): string {
  return `${model} is a cloud model: the server passes each question, and the passages found for it, to another machine.`;
}

const serverError = (problem: string, remedy = 'Check its log, then ask again.'): ProvisoError =>
  new ProvisoError('models', `The model server ${problem}.`, remedy);

const NO_KEY = 'Proviso sends no API key, so start the server without one.';
const REMEDIES: Record<number, string> = {
  401: NO_KEY,
  403: NO_KEY,
  404: 'Check its address, which usually ends in /v1, and the model’s name.',
};

function complaint(what: string, body: string, remedy?: string): ProvisoError {
  const { error } = readJson(body, failureSchema) ?? {};
  const message = (typeof error === 'string' ? error : error?.message) ?? '';
  if (OVERLONG.test(message)) return promptTooLong();
  return serverError(message ? `${what}: ${message.slice(0, 200).replace(/\.$/, '')}` : what, remedy);
}

const refusal = async (reply: Reply): Promise<ProvisoError> =>
  complaint(`answered ${reply.status}`, await reply.text(), REMEDIES[reply.status]);

/** A browser does not tell a page why a request failed, so every likely cause is named. */
function unreachable(address: string): ProvisoError {
  const remedy = web.location
    ? `Check that it is running and allows requests from ${web.location.origin}. ` +
      'Chrome asks whether this site may reach your local network: allow that in the site’s settings. ' +
      'Safari lets no HTTPS page reach localhost, so use another browser.'
    : 'Check its address, and that it is running.';
  return serverError(`at ${address} cannot be reached`, remedy);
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
async function* piecesOf(reply: Reply): AsyncGenerator<ReplyText> {
  const isWhole = reply.headers.get('content-type')?.includes('application/json');
  for await (const data of isWhole ? [await reply.text()] : eventsOf(reply)) {
    if (data.trim() === '[DONE]') return;
    if (readJson(data, failureSchema)) throw complaint('failed', data);
    const { choices } = readJson(data, completionSchema) ?? {};
    if (!choices) throw serverError('sent something other than a chat completion', 'Check its address.');
    const { delta, message, finish_reason: finish } = choices[0] ?? {};
    const said = delta ?? message;
    yield {
      text: said?.content ?? '',
      thought: said?.reasoning_content ?? said?.reasoning,
      isCut: finish === 'length',
    };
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

  /** The server's models. It throws if the server lists none, or would turn a question away. No model is run. */
  async check(signal: StopSignal): Promise<ListedModel[]> {
    const listing = await this.send(`${this.address}/models`, { signal });
    if (!listing.ok) throw await refusal(listing);
    const models = await this.modelsIn(listing, signal);
    if (!models.length) throw serverError('lists no model', 'Check its address, and load a model in it.');
    // llama.cpp lists its model to anyone, and asks for its key only here. With no messages, the request is then
    // refused as incomplete. An empty list of them would be taken for a prompt, and answered without end.
    const probe = await this.post({}, signal);
    if (REMEDIES[probe.status] === NO_KEY) throw await refusal(probe);
    return models;
  }

  private async modelsIn(listing: Reply, signal: StopSignal): Promise<ListedModel[]> {
    const listed = readJson(await listing.text(), listingSchema)?.data ?? [];
    // A cloud model can be copied under any name, and only Ollama's own list then tells. Its names all have a tag.
    const stored = listed.some(({ id }) => id.includes(':')) ? await this.ollamaModels('tags', signal) : undefined;
    const loaded = stored && (await this.ollamaModels('ps', signal));
    const isRemote = (id: string): boolean => !!stored?.some(({ name, remote_host }) => name === id && remote_host);
    const windowOf = (id: string): number =>
      stored ? loaded?.find(({ name }) => name === id)?.context_length || OLLAMA_WINDOW_TOKENS : USUAL_WINDOW_TOKENS;
    return listed
      .filter(({ id }) => id && !/embed/i.test(id))
      .map(({ id, meta }) => ({
        id,
        windowTokens: meta?.n_ctx || windowOf(id),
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
    const earlier = this.found;
    // Asked for each answer, since the window can change. A server that has no list may still write.
    const listing = await this.send(`${this.address}/models`, { signal });
    this.found = this.choose(await this.modelsIn(listing, signal));
    if (this.found.isCloud && this.found.id !== earlier?.id) this.warn?.(cloudWarning(this.found.id));
    // llama.cpp may name a model by its whole path.
    return { name: this.found.id.replace(/^.*[\\/]|\.gguf$/g, ''), windowTokens: this.found.windowTokens };
  }

  async *complete(
    { messages, maxTokens, schema, grammar }: ChatRequest,
    signal: StopSignal,
  ): AsyncGenerator<ReplyText> {
    if (!this.found) await this.prepare(signal);
    const standard = { model: this.found?.id, messages, temperature: 0, max_tokens: maxTokens, stream: true };
    const extensions = {
      grammar,
      response_format: schema && { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } },
      // Thinking would use up the reply's tokens. llama.cpp reads the first of these, and Ollama the second.
      chat_template_kwargs: { enable_thinking: false },
      reasoning_effort: 'none',
    };
    let reply = await this.post({ ...standard, ...extensions }, signal);
    if (reply.status === 400 || reply.status === 422) reply = await this.post(standard, signal);
    if (!reply.ok) throw await refusal(reply);
    yield* piecesOf(reply);
  }

  private async ollamaModels(
    list: 'tags' | 'ps',
    signal: StopSignal,
  ): Promise<z.output<typeof ollamaListingSchema>['models'] | undefined> {
    const reply = await this.send(this.address.replace(/(?:\/v1)?$/, `/api/${list}`), { signal });
    return readJson(await reply.text(), ollamaListingSchema)?.models;
  }

  private post(body: object, signal: StopSignal): Promise<Reply> {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return this.send(`${this.address}/chat/completions`, { ...init, signal });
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
      throw unreachable(this.address);
    }
  }
}
