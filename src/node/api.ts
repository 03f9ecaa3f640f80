// What `import … from 'proviso'` gives. Programs depend on it: add to it, and never change or remove anything.
import { checkQuestion } from '../core/answers/ask.ts';
import { toResult, type Result } from '../core/answers/result.ts';
import { ProvisoError, type Cancellation } from '../core/errors.ts';
import { categoriesOf, dayOf, isTextList, strictnessOf } from './ask-options.ts';
import { open as openPolicies } from './open.ts';

export type { Citation, Result } from '../core/answers/result.ts';
export { ProvisoError } from '../core/errors.ts';

export interface OpenOptions {
  /** Called while models are downloaded and chunks are indexed. */
  onProgress?: (task: string, done: number, total: number) => void;
  /** Told of each file that could not be read. Without it, they are emitted as process warnings. */
  onWarning?: (message: string) => void;
}

export interface AskOptions {
  /** Earlier questions of the same thread, oldest first. */
  history?: readonly string[];
  /** Answer from the versions in force on this day, as YYYY-MM-DD. The default is today. */
  asOf?: string;
  strictness?: 'lenient' | 'balanced' | 'strict';
  /** Look only in these categories. */
  categories?: readonly string[];
  /** An AbortSignal. */
  signal?: Cancellation;
}

export interface Policies {
  /** A refusal is a result. Wrong arguments and cancellation reject with a `ProvisoError`. */
  ask(question: string, options?: AskOptions): Promise<Result>;
}

function checkArguments(question: unknown, { history = [], categories = [] }: AskOptions): void {
  if (typeof question !== 'string') throw new ProvisoError('usage', 'The question is not text.', 'Pass a string.');
  checkQuestion(question);
  for (const [name, value] of Object.entries({ history, categories })) {
    if (!isTextList(value)) throw new ProvisoError('usage', `"${name}" is not a list of texts.`, 'Pass an array.');
  }
}

/** Reads and indexes a folder, a file or a pack. On first use it downloads the models. */
export async function open(path: string, { onProgress, onWarning }: OpenOptions = {}): Promise<Policies> {
  if (typeof path !== 'string') throw new ProvisoError('usage', 'The path is not text.', 'Name a folder or a file.');
  const policies = await openPolicies(path, {
    onProgress,
    onWarning: onWarning ?? ((message) => process.emitWarning(message, 'ProvisoWarning')),
  });
  return {
    async ask(question, options = {}) {
      checkArguments(question, options);
      const answer = await policies.ask(question, {
        history: options.history,
        signal: options.signal,
        asOf: dayOf(options.asOf),
        strictness: strictnessOf(options.strictness),
        categories: categoriesOf(options.categories, policies.library.documents),
      });
      return toResult(answer);
    },
  };
}

/** One question of the policies at `docs`. For several, `open` them once. */
export async function ask(question: string, options: { docs: string } & OpenOptions & AskOptions): Promise<Result> {
  return (await open(options?.docs, options)).ask(question, options);
}
