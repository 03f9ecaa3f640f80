// What `import … from 'proviso'` gives. Programs depend on it: add to it, and never change or remove anything.
import * as z from 'zod/mini';
import { checkQuestion } from '../core/answers/ask.ts';
import type { Citation as PlainCitation, Result as PlainResult } from '../core/answers/result.ts';
import { today } from '../core/english/dates.ts';
import { ProvisoError, type Cancellation } from '../core/errors.ts';
import { validated } from '../core/validation.ts';
import { categoriesOf, dayOf, strictnessOf } from './ask-options.ts';
import type { ListedPolicy, SearchResult } from './lookup-types.ts';
import { linkedResult, listedPolicy, searchPolicies } from './lookup.ts';
import { open as openPolicies } from './open.ts';

export { ProvisoError } from '../core/errors.ts';
export type { ListedPolicy, SearchResult } from './lookup-types.ts';

export interface Citation extends PlainCitation {
  /** The organisation's own page, if the publisher set `sourceUrl`. */
  url?: string;
}

export interface Result extends PlainResult {
  citations: Citation[];
  closest: Citation[];
  conflicts: (PlainResult['conflicts'][number] & { citations: Citation[] })[];
}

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

export interface SearchOptions extends Pick<AskOptions, 'asOf' | 'categories' | 'signal'> {
  /** The most results to give: 8 unless given. */
  limit?: number;
}

export interface Policies {
  /** A refusal is a result. Wrong arguments and cancellation reject with a `ProvisoError`. */
  ask(question: string, options?: AskOptions): Promise<Result>;
  /** Passages of the versions in force, best first. They are not graded, and may not answer. */
  search(query: string, options?: SearchOptions): Promise<SearchResult[]>;
  /** Every file, with whether it is in force today. */
  list(): Promise<ListedPolicy[]>;
  /** One file as Markdown, by the path that `list`, a search or a citation gives. */
  read(file: string): Promise<ListedPolicy & { text: string }>;
}

const texts = z.optional(z.array(z.string('must be text'), 'must be a list of texts'));
const COUNT = 'must be a whole number from 1';
const argumentsSchema = z.object({
  question: z.string('must be text'),
  history: texts,
  categories: texts,
  limit: z.optional(z.int(COUNT).check(z.positive(COUNT))),
});

function checkArguments(question: string, options: AskOptions | SearchOptions): void {
  const fault = (problem: string): ProvisoError =>
    new ProvisoError('usage', problem, 'docs/cli.md lists the arguments.');
  validated(argumentsSchema, { ...options, question }, 'the arguments', fault);
  checkQuestion(question);
}

/** Reads and indexes a folder, a file or a pack. On first use it downloads the models. */
export async function open(path: string, { onProgress, onWarning }: OpenOptions = {}): Promise<Policies> {
  if (typeof path !== 'string') throw new ProvisoError('usage', 'The path is not text.', 'Name a folder or a file.');
  const policies = await openPolicies(path, {
    onProgress,
    onWarning: onWarning ?? ((message) => process.emitWarning(message, 'ProvisoWarning')),
  });
  const { settings, library } = policies;
  const catalogue = { settings, versions: library.versions };
  return {
    async ask(question, options = {}) {
      checkArguments(question, options);
      const answer = await policies.ask(question, {
        history: options.history,
        signal: options.signal,
        asOf: dayOf(options.asOf),
        strictness: strictnessOf(options.strictness),
        categories: categoriesOf(options.categories, library.documents),
      });
      return linkedResult(answer, settings);
    },
    async search(query, options = {}) {
      checkArguments(query, options);
      const { limit = 8, asOf, signal } = options;
      const categories = categoriesOf(options.categories, library.documents);
      return searchPolicies(policies, query, { limit, day: dayOf(asOf) ?? today(), categories, signal });
    },
    list: async () => catalogue.versions.documents.map((document) => listedPolicy(document, catalogue)),
    async read(file) {
      const document = catalogue.versions.get(file);
      if (!document) throw new ProvisoError('usage', `There is no file "${file}".`, 'list() names the files.');
      return { ...listedPolicy(document, catalogue), text: document.text };
    },
  };
}

/** One question of the policies at `docs`. For several, `open` them once. */
export async function ask(question: string, options: { docs: string } & OpenOptions & AskOptions): Promise<Result> {
  return (await open(options?.docs, options)).ask(question, options);
}
