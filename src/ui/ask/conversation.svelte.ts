import type { Client, EngineState, Turn } from '../../browser/client-types.ts';
import { randomId } from '../../browser/site-names.ts';
import { answerText, proseText, withoutCitations } from '../../core/answers/text.ts';
import { blankAnswer, type Answer } from '../../core/answers/types.ts';
import { describeFailure, toFailure } from '../../core/errors.ts';
import { allExcerpts } from '../answer/sources.ts';
import type { Intake } from '../library/intake.svelte.ts';
import type { Pins } from '../pins/pins.svelte.ts';
import type { Preferences } from '../settings/preferences.svelte.ts';
import type { Messages } from '../shell/messages.svelte.ts';
import type { Reader } from '../sources/reader.svelte.ts';
import type { Threads } from '../threads/threads.svelte.ts';
import { ProseStream } from '../writer/prose-stream.svelte.ts';
import type { Writing } from '../writer/writing.svelte.ts';
import { Exchange } from './exchange.svelte.ts';
import { withAllVersions } from './scope.ts';
import { recallTab, rememberTab, type Scope } from './tab-memory.ts';

/** The rest of the page's state, which a conversation works with. */
export interface Surroundings {
  client: Client;
  engine: { readonly current: EngineState };
  preferences: Preferences;
  messages: Messages;
  threads: Threads;
  intake: Intake;
  reader: Reader;
  pins: Pins;
  writing: Writing;
}

function everywhere(): Scope {
  return { asOf: '', categories: [], files: [] };
}

/** The open thread, and the question being typed into it. */
export class Conversation {
  threadId = $state(randomId());
  draft = $state('');
  scope = $state(everywhere());
  /** The question that a search led to, which is shown in place of the latest. */
  sought = $state<string>();
  #isReloading = false;

  constructor(private readonly page: Surroundings) {}

  get exchanges(): Exchange[] {
    return this.page.threads.exchangesOf(this.threadId);
  }

  get title(): string {
    return this.page.threads.titleOf(this.threadId);
  }

  /** After a reload, goes back to what this tab was doing. */
  async resume(): Promise<void> {
    const { threads } = this.page;
    const { threadId, unfinished: { draft = '', scope = everywhere(), waiting = [] } = {} } = recallTab();
    this.threadId = threadId || this.threadId;
    this.draft = draft;
    this.scope = scope;
    const exchanges = waiting.map((asked) => new Exchange(asked));
    for (const exchange of exchanges) threads.add(exchange);
    try {
      for (const id of [this.threadId, ...waiting.map((asked) => asked.threadId)]) await threads.load(id);
    } finally {
      for (const exchange of exchanges) void this.run(exchange);
    }
  }

  /** With saving off, words are kept only over a reload that the page itself offered. */
  remember({ isReloading = false } = {}): void {
    const { threads } = this.page;
    this.#isReloading ||= isReloading;
    const mayKeep = ({ saving, turn }: Exchange): boolean => saving === 'due' || (!turn && !threads.isSaving);
    const waiting = threads.unstored.filter(mayKeep).map(({ asked }) => asked);
    const unfinished = { draft: this.draft, scope: $state.snapshot(this.scope), waiting };
    rememberTab(this.threadId, threads.isSaving || this.#isReloading ? unfinished : undefined);
  }

  open(id: string, sought?: string): void {
    this.sought = sought;
    if (id === this.threadId) return;
    // Whoever sits down next at a shared computer must not find them under Threads.
    this.page.threads.drop(this.threadId, ({ saving }) => saving === 'never');
    this.page.reader.close();
    this.clearScope();
    this.threadId = id;
  }

  startNew(): void {
    this.open(randomId());
  }

  clearScope(): void {
    this.scope = everywhere();
  }

  toggleScope(list: 'categories' | 'files', ...values: string[]): void {
    const others = this.scope[list].filter((value) => !values.includes(value));
    this.scope[list] = others.length < this.scope[list].length ? others : [...others, ...values];
  }

  ask(question: string): Promise<void> {
    const { engine, preferences, threads } = this.page;
    this.scope.files = withAllVersions(this.scope.files, engine.current.policies);
    const { asOf, categories, files } = $state.snapshot(this.scope);
    const scope = { asOf: asOf || undefined, categories, files, strictness: preferences.strictness.value };
    // A clock that was put back must not move a question above those that it follows.
    const askedAt = Math.max(Date.now(), (this.exchanges.at(-1)?.askedAt ?? 0) + 1);
    const exchange = new Exchange({ id: randomId(), threadId: this.threadId, question, scope, askedAt });
    this.sought = undefined;
    threads.add(exchange);
    return this.run(exchange);
  }

  /** Withdraws a question that has no answer yet, and hands it back to be reworded. */
  stop(exchange: Exchange): void {
    this.page.threads.drop(exchange.threadId, (other) => other === exchange);
    this.draft ||= exchange.question;
  }

  private async run(exchange: Exchange): Promise<void> {
    const { messages, threads } = this.page;
    const thread = threads.exchangesOf(exchange.threadId);
    // A follow-up takes words from the questions before it, and would store those of an unsaved one.
    const earlier = thread
      .slice(0, thread.indexOf(exchange))
      .filter(({ saving }) => saving !== 'never' || exchange.saving === 'never');
    const answer = await this.answer(exchange, earlier);
    if (exchange.stopper.signal.aborted) return;
    exchange.turn = this.turnOf(exchange, answer);
    messages.announce(answer.error ? describeFailure(answer.error) : answerText(answer));
    await Promise.all([this.save(exchange), answer.evidence && this.write(exchange, earlier, answer)]);
  }

  private async answer(exchange: Exchange, earlier: Exchange[]): Promise<Answer> {
    const { question, scope, stopper } = exchange;
    const { client, intake, pins, writing } = this.page;
    try {
      await intake.firstDocuments();
      return await client.ask(question, {
        ...scope,
        // The publisher's default may not have been read when the question was sent.
        strictness: this.page.preferences.strictness.isChosen ? scope.strictness : undefined,
        history: earlier.map((other) => other.question),
        ownPins: pins.own.items,
        withEvidence: writing.isOn,
        signal: stopper.signal,
        onEvent: (event) => exchange.follow(event),
      });
    } catch (error) {
      return { ...blankAnswer(question, 'failed'), error: toFailure(error) };
    }
  }

  /** Adds the written answer above quotes that are already shown. */
  private async write(exchange: Exchange, earlier: Exchange[], quoted: Answer): Promise<void> {
    const { writing, messages } = this.page;
    const stream = (exchange.stream = new ProseStream(exchange.stopper.signal));
    const answer = await writing.write(quoted, {
      signal: stream.stopper.signal,
      turns: earlier.map(({ question, turn }) => ({
        question,
        answer: turn && (proseText(turn.answer) ?? answerText(turn.answer)),
      })),
      onEvent: (event) => stream.follow(event),
    });
    exchange.stream = undefined;
    if (!answer.prose || exchange.stopper.signal.aborted || !exchange.turn) return;
    exchange.turn = { ...exchange.turn, answer: { ...exchange.turn.answer, prose: answer.prose } };
    const news = [withoutCitations(proseText(answer) ?? ''), answer.prose.note].filter(Boolean).join(' ');
    if (news) messages.announce(news);
    await this.save(exchange);
  }

  private turnOf({ id, steps, scope, askedAt }: Exchange, answer: Answer): Turn {
    const shown = allExcerpts(answer).map(({ source }) => source.file);
    const sources = this.page.engine.current.documents.filter(({ file }) => shown.includes(file));
    const sourceHashes = Object.fromEntries(sources.map(({ file, hash }) => [file, hash]));
    // Time spent waiting for the models is not the answer's.
    const milliseconds = steps.reduce((sum, step) => sum + step.milliseconds, 0);
    return { id, answer: { ...answer, evidence: undefined }, sourceHashes, askedAt, milliseconds, steps, scope };
  }

  private save(exchange: Exchange): Promise<void> {
    return this.page.messages.attempt(() => this.page.threads.save(exchange));
  }
}
