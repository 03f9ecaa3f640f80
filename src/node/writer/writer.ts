import type { AskOptions } from '../../core/answers/options.ts';
import type { Answer } from '../../core/answers/types.ts';
import { ProvisoError } from '../../core/errors.ts';
import type { ChatModel } from '../../core/writing/chat.ts';
import type { EarlierTurn } from '../../core/writing/prompt.ts';
import { isLoopback, serverAddress } from '../../core/writing/server-address.ts';
import { ServerModel } from '../../core/writing/server-model.ts';
import { writeAnswer } from '../../core/writing/write.ts';
import type { Policies } from '../open.ts';

export const LLM_FLAGS = { llm: { type: 'string' }, 'llm-model': { type: 'string' } } as const;

export const LLM_HELP = {
  '--llm URL': 'Also write the answer out, with an OpenAI-compatible server such as http://127.0.0.1:8080/v1.',
  '--llm-model NAME': 'Which of its models to use. Needed unless it has just one on this machine.',
};

export function writerOf(
  { llm, 'llm-model': model }: { llm?: string; 'llm-model'?: string },
  warn: (message: string) => void,
): ChatModel | undefined {
  if (llm === undefined && model === undefined) return undefined;
  if (llm === undefined) throw new ProvisoError('usage', '--llm-model needs --llm.', 'Give the server’s address too.');
  const address = serverAddress(llm);
  if (!isLoopback(address)) warn(`${address} is not on this machine. Questions and passages will be sent to it.`);
  return new ServerModel(address, model, warn);
}

export interface WriterAskOptions extends AskOptions {
  signal?: AbortSignal;
  /** The default is `history`, with no answers. */
  turns?: readonly EarlierTurn[];
  /** Called before any prose. */
  onQuotes?: (answer: Answer) => void;
  onSentence?: (text: string) => void;
}

/** Asks, and then has the model write the answer out, if there is a model. */
export async function askWithWriter(
  policies: Pick<Policies, 'ask' | 'models'>,
  model: ChatModel | undefined,
  question: string,
  { turns, onQuotes, onSentence, ...options }: WriterAskOptions = {},
): Promise<Answer> {
  const quoted = await policies.ask(question, { ...options, withEvidence: Boolean(model) });
  onQuotes?.(quoted);
  if (!model) return quoted;
  return writeAnswer(
    quoted,
    { model, embedder: policies.models.embedder },
    {
      turns: turns ?? options.history?.map((earlier) => ({ question: earlier })),
      signal: options.signal,
      onEvent(event) {
        if (event.type === 'sentence') onSentence?.(event.text);
      },
    },
  );
}
