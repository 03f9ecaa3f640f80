import type { Thread, Turn } from '../../browser/client-types.ts';
import { answerText, proseText, withoutCitations } from '../../core/answers/text.ts';
import { blankAnswer, type Answer } from '../../core/answers/types.ts';
import { describeFailure, toFailure } from '../../core/errors.ts';
import { allExcerpts } from '../answer/sources.ts';
import type { Page } from '../context.ts';
import { ProseStream } from '../writer/prose-stream.svelte.ts';
import { Exchange } from './exchange.svelte.ts';
import { recallOpenThread, rememberOpenThread } from './open-thread.ts';

const TITLE_CHARACTERS = 120;
const STILL_READING = 'Some documents were still being read. Send the question again when they are done.';

interface OpenThread {
  id: string;
  title: string;
  exchanges: Exchange[];
}

function blankThread(): OpenThread {
  // crypto.randomUUID is missing over plain HTTP.
  return { id: crypto.getRandomValues(new Uint32Array(3)).join('-'), title: '', exchanges: [] };
}

function everywhere(): { asOf: string; categories: string[]; files: string[] } {
  return { asOf: '', categories: [], files: [] };
}

/** The open thread, and the question being typed into it. */
export class Conversation {
  thread = $state(blankThread());
  draft = $state('');
  scope = $state(everywhere());

  constructor(
    private readonly page: Pick<Page, 'client' | 'engine' | 'preferences' | 'messages' | 'intake' | 'writing'>,
  ) {}

  /** After a reload, goes back to the thread that this tab had open. */
  async resume(): Promise<void> {
    const id = recallOpenThread();
    const thread = id && (await this.page.client.listThreads()).find((saved) => saved.id === id);
    if (thread && !this.thread.exchanges.length) this.open(thread);
  }

  open({ id, title, turns }: Thread): void {
    if (id !== this.thread.id) this.thread = { id, title, exchanges: turns.map(Exchange.restore) };
    rememberOpenThread(id);
  }

  /** With the questions that have their answers. */
  asThread({ id, title, exchanges }: OpenThread = this.thread): Thread {
    const turns = exchanges.flatMap(({ turn }) => turn ?? []);
    return { id, title, turns, updatedAt: turns.at(-1)?.askedAt ?? 0 };
  }

  startNew(): void {
    this.thread = blankThread();
    rememberOpenThread('');
  }

  /** Lets go of a deleted thread, so that an answer still on its way cannot save it again. */
  forget(id: string): void {
    if (id !== this.thread.id) return;
    for (const { stopper } of this.thread.exchanges) stopper.abort();
    this.startNew();
  }

  clearScope(): void {
    this.scope = everywhere();
  }

  toggleScope(list: 'categories' | 'files', ...values: string[]): void {
    const others = this.scope[list].filter((value) => !values.includes(value));
    this.scope[list] = others.length < this.scope[list].length ? others : [...others, ...values];
  }

  async ask(question: string): Promise<void> {
    const { thread } = this;
    const { asOf, categories, files } = $state.snapshot(this.scope);
    const strictness = this.page.preferences.strictness.value;
    const exchange = new Exchange(question, { asOf: asOf || undefined, categories, files, strictness });
    const history = thread.exchanges.map((earlier) => earlier.question);
    thread.title ||= question.replace(/\s+/g, ' ').slice(0, TITLE_CHARACTERS);
    thread.exchanges.push(exchange);
    rememberOpenThread(thread.id);

    const askedAt = Date.now();
    const answer = await this.answer(exchange, history);
    if (exchange.stopper.signal.aborted) return;
    exchange.turn = this.turnOf(exchange, answer, askedAt);
    this.page.messages.announce(answer.error ? describeFailure(answer.error) : answerText(answer));
    await Promise.all([this.save(thread), answer.evidence && this.write(thread, exchange, answer, askedAt)]);
  }

  /** Withdraws a question that has no answer yet, and hands it back to be reworded. */
  stop(exchange: Exchange): void {
    exchange.stopper.abort();
    this.thread.exchanges = this.thread.exchanges.filter((other) => other !== exchange);
    if (!this.thread.exchanges.length) this.startNew();
    this.draft ||= exchange.question;
  }

  private async answer(exchange: Exchange, history: string[]): Promise<Answer> {
    const { question, scope, stopper } = exchange;
    const { client, engine, intake, writing } = this.page;
    try {
      await intake.firstDocuments();
      const answer = await client.ask(question, {
        ...scope,
        history,
        withEvidence: writing.isOn,
        signal: stopper.signal,
        onEvent: (event) => exchange.follow(event),
      });
      const mayBeMissing = engine.current.indexing && answer.status !== 'answered' && answer.reason !== 'greeting';
      return mayBeMissing ? { ...answer, notes: [...answer.notes, STILL_READING] } : answer;
    } catch (error) {
      return { ...blankAnswer(question, 'failed'), error: toFailure(error) };
    }
  }

  /** Adds the written answer above quotes that are already shown. */
  private async write(thread: OpenThread, exchange: Exchange, quoted: Answer, askedAt: number): Promise<void> {
    const { writing, messages } = this.page;
    const earlier = thread.exchanges.slice(0, thread.exchanges.indexOf(exchange));
    const stream = (exchange.stream = new ProseStream(exchange.stopper.signal));
    const { signal } = stream.stopper;
    const asked = { ...exchange.scope, history: earlier.map(({ question }) => question), signal };
    const answer = await writing.write(quoted, asked, {
      signal,
      turns: earlier.map(({ question, turn }) => ({
        question,
        answer: turn && (proseText(turn.answer) ?? answerText(turn.answer)),
      })),
      onEvent: (event) => {
        if (event.type === 'revised') exchange.turn = this.turnOf(exchange, event.answer, askedAt);
        stream.follow(event);
      },
    });
    exchange.stream = undefined;
    if (!answer.prose || exchange.stopper.signal.aborted || !exchange.turn) return;
    exchange.turn = { ...exchange.turn, answer: { ...exchange.turn.answer, prose: answer.prose } };
    const news = [withoutCitations(proseText(answer) ?? ''), answer.prose.note].filter(Boolean).join(' ');
    if (news) messages.announce(news);
    await this.save(thread);
  }

  private turnOf({ steps, scope }: Exchange, answer: Answer, askedAt: number): Turn {
    const shown = allExcerpts(answer).map(({ source }) => source.file);
    const sources = this.page.engine.current.documents.filter(({ file }) => shown.includes(file));
    const sourceHashes = Object.fromEntries(sources.map(({ file, hash }) => [file, hash]));
    // Time spent waiting for the models is not the answer's.
    const milliseconds = steps.reduce((sum, step) => sum + step.milliseconds, 0);
    return { answer: { ...answer, evidence: undefined }, sourceHashes, askedAt, milliseconds, steps, scope };
  }

  private async save(thread: OpenThread): Promise<void> {
    const { client, preferences, messages } = this.page;
    if (preferences.threads.value === 'unsaved') return;
    await messages.attempt(() => client.saveThread(this.asThread(thread)));
  }
}
