import * as z from 'zod/mini';
import { ProvisoError, throwIfCancelled } from '../errors.ts';
import { web, type StopSignal } from './web.ts';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** Always answered at temperature 0. A source may ignore either constraint, so replies are parsed defensively. */
export interface ChatRequest {
  messages: Message[];
  maxTokens: number;
  /** A JSON Schema for the reply. Only a server is sent it. */
  schema?: object;
  /** A GBNF grammar for the reply. */
  grammar?: string;
}

export interface ReplyText {
  text: string;
  /** What a reasoning model thought meanwhile, if its server keeps that apart. */
  thought?: string;
  /** The reply ran out of tokens here. */
  isCut?: boolean;
}

/** A source of prose: WebLLM, or a model server. */
export interface ChatModel {
  /** Loads or finds the model. */
  prepare(signal: StopSignal): Promise<{ name: string; windowTokens: number }>;
  complete(request: ChatRequest, signal: StopSignal): AsyncIterable<ReplyText>;
}

export function promptTooLong(): ProvisoError {
  const remedy = 'Ask one shorter question, or give the model a larger context window.';
  return new ProvisoError('limit', 'The question and its evidence are too long for the language model.', remedy);
}

function onlyThought(): ProvisoError {
  const remedy = 'Choose a model that does not think first, or one whose thinking can be turned off.';
  return new ProvisoError('models', 'The language model used up its reply on thinking.', remedy);
}

/** Long enough for a model on a slow processor to load, or to read the longest prompt. */
export const SILENCE_MILLISECONDS = 120_000;

export interface Patience {
  signal?: StopSignal;
  silenceMilliseconds?: number;
}

/** Gives up on `work` the moment it is stopped or has been silent too long, whether or not it ever ends. */
export function impatiently<Value>(
  work: Promise<Value>,
  { signal, silenceMilliseconds = SILENCE_MILLISECONDS }: Patience,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      release();
      reject(error);
    };
    const stop = (): void => fail(new ProvisoError('cancelled', 'Stopped.', 'Start again when you are ready.'));
    const silence = new ProvisoError(
      'models',
      'The language model stopped responding.',
      'Ask again, or try a smaller model.',
    );
    const timer = setTimeout(() => fail(silence), silenceMilliseconds);
    const release = (): void => {
      web.clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    };
    signal?.addEventListener('abort', stop);
    work.then((value) => {
      release();
      resolve(value);
    }, fail);
    if (signal?.aborted) stop();
  });
}

export async function prepare(model: ChatModel, patience: Patience): ReturnType<ChatModel['prepare']> {
  const controller = new web.AbortController();
  try {
    return await impatiently(model.prepare(controller.signal), patience);
  } finally {
    controller.abort();
  }
}

/** What a reasoning model has said so far, less its thoughts. */
function withoutThinking(reply: string): string {
  const spoken = reply.replace(/<think>[^]*?(?:<\/think>|$)/g, '').trimStart();
  return '<think>'.startsWith(spoken) ? '' : spoken;
}

/** A server that ignores the token limit must not be listened to for ever. */
const MAX_CHARACTERS_A_TOKEN = 12;

/** The whole reply so far, each time it grows. Leaving the loop stops the model. */
export async function* replyTo(model: ChatModel, request: ChatRequest, patience: Patience): AsyncGenerator<ReplyText> {
  throwIfCancelled(patience.signal);
  const controller = new web.AbortController();
  const pieces = model.complete(request, controller.signal)[Symbol.asyncIterator]();
  const limit = request.maxTokens * MAX_CHARACTERS_A_TOKEN;
  let [reply, thoughts] = ['', ''];
  try {
    for (let isCut = false; !isCut;) {
      const next = await impatiently(pieces.next(), patience);
      if (next.done) break;
      const whole = reply + next.value.text;
      reply = whole.slice(0, limit);
      thoughts += next.value.thought ?? '';
      isCut = Boolean(next.value.isCut) || whole.length + thoughts.length > limit;
      yield { text: withoutThinking(reply), isCut };
    }
    if (!withoutThinking(reply) && (thoughts.trim() || /<think>\s*[^\s<]/.test(reply))) throw onlyThought();
  } finally {
    controller.abort();
    // Not awaited: a model that is still reading its prompt cannot be interrupted.
    pieces.return?.().catch(() => {});
  }
}

/** What `shape` makes of some JSON, or undefined if it is malformed. */
export function readJson<Value>(json: string, shape: z.ZodMiniType<Value>): Value | undefined {
  try {
    return z.parse(shape, JSON.parse(json));
  } catch {
    return undefined;
  }
}
