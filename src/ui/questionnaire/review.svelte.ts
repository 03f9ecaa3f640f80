import { SvelteMap } from 'svelte/reactivity';
import type { Excerpt } from '../../core/answers/types.ts';
import { toFailure, type Failure } from '../../core/errors.ts';
import { approved, withChoice, withOffer, type Approval } from '../../core/questionnaires/approvals.ts';
import { filledFile } from '../../core/questionnaires/filled-file.ts';
import { findEvidence, type Ask } from '../../core/questionnaires/findings.ts';
import {
  rowsToAnswer,
  type ColumnChoices,
  type Questionnaire,
  type Row,
} from '../../core/questionnaires/questionnaire.ts';
import type { Page } from '../context.ts';
import { earlierAnswers } from './earlier-answers.ts';
import type { Entry, ReviewStore, RowReview } from './review-store.ts';

/** "If yes, how often?" means something else under every question, so it is not kept. */
function approvalOf({ question, follows }: Row, { finding, words = '', isApproved }: RowReview): Approval | undefined {
  const excerpts = finding.parts.flatMap((part) => part.excerpts);
  const isWorthKeeping = isApproved && question && !follows && (excerpts.length || words.trim());
  return isWorthKeeping ? { question, excerpts, words, approvedAt: Date.now() } : undefined;
}

/** One questionnaire: its rows, the search that fills them, and what the reviewer makes of each. */
export class Review {
  entry: Entry;
  questions: { rows: Row[]; hiddenCount: number };
  readonly reviews: SvelteMap<string, RowReview>;
  /** How far the search has come, while there is one. */
  progress = $state.raw<{ done: number; total: number }>();
  failure = $state.raw<Failure>();
  #search?: AbortController;
  /** The latest write of each row. An earlier one must not show over what has been typed since. */
  readonly #writes: Record<string, Promise<RowReview>> = {};

  constructor(
    private readonly page: Page,
    private readonly store: ReviewStore,
    readonly questionnaire: Questionnaire,
    saved: { entry: Entry; rows: [string, RowReview][] },
  ) {
    this.entry = $state.raw(saved.entry);
    this.questions = $state.raw(rowsToAnswer(questionnaire, saved.entry.choices));
    this.reviews = new SvelteMap(saved.rows);
  }

  get needsColumns(): boolean {
    return this.entry.choices.includes(undefined);
  }

  get waiting(): Row[] {
    return this.questions.rows.filter(({ key }) => !this.reviews.has(key));
  }

  async chooseColumns(choices: ColumnChoices): Promise<void> {
    this.questions = rowsToAnswer(this.questionnaire, choices);
    await this.#save({ choices });
    void this.search();
  }

  /** Fills in these rows, one at a time. Each is stored as it comes, so a reload loses none. */
  async search(rows = this.waiting): Promise<void> {
    this.leave();
    if (!rows.length || this.needsColumns) return;
    const { signal } = (this.#search = new AbortController());
    [this.progress, this.failure] = [{ done: 0, total: rows.length }, undefined];
    try {
      await this.#save({ isStopped: false });
      const earlierAnswerTo = earlierAnswers(this.page, await this.store.approvals());
      for (const [at, row] of rows.entries()) {
        await this.#policiesReady(signal);
        const found = await findEvidence(row, this.#asking(signal));
        const offer = row.question && !row.follows ? await earlierAnswerTo(row.question) : undefined;
        if (signal.aborted) return;
        const fresh = { finding: offer ? withOffer(found, row.question, offer) : found, offer };
        await this.#change(row, (stored) => (stored?.isEdited ? stored : fresh));
        if (!signal.aborted) this.progress = { done: at + 1, total: rows.length };
      }
      this.page.messages.announce('Every row is ready to review.');
    } catch (error) {
      if (!signal.aborted) this.failure = toFailure(error);
    } finally {
      if (!signal.aborted) this.progress = undefined;
    }
  }

  searchAgain(): Promise<void> {
    return this.search(this.questions.rows.filter(({ key }) => !this.reviews.get(key)?.isEdited));
  }

  /** Ends the search until the questionnaire is next opened. */
  leave(): void {
    this.#search?.abort();
    this.progress = undefined;
  }

  stop(): Promise<void> {
    this.leave();
    return this.#save({ isStopped: true });
  }

  choose(row: Row, part: number, excerpts: Excerpt[]): void {
    this.#edit(row, ({ finding }) => ({ finding: withChoice(finding, part, excerpts), isApproved: false }));
  }

  write(row: Row, words: string): void {
    this.#edit(row, () => ({ words }));
  }

  approve(row: Row, isApproved: boolean): void {
    this.#edit(row, ({ finding }) => ({ isApproved, finding: isApproved ? approved(finding) : finding }));
  }

  async filled(): Promise<File> {
    const filled = this.questions.rows.flatMap((row) => {
      const review = this.reviews.get(row.key);
      return review ? [{ ...review, row }] : [];
    });
    const bytes = await filledFile(this.questionnaire, this.entry.choices, filled);
    return new File([bytes as Uint8Array<ArrayBuffer>], this.entry.name.replace(/(\.[^.]*)?$/, '-filled$1'));
  }

  #asking(signal: AbortSignal): Ask {
    const { client, engine, preferences } = this.page;
    // A questionnaire that was also added as a document would be quoted as evidence for itself.
    const others = engine.current.documents.filter(({ hash }) => hash !== this.entry.id).map(({ file }) => file);
    const files = others.length < engine.current.documents.length ? others : undefined;
    return (question, own) => client.ask(question, { ...own, files, signal, strictness: preferences.strictness.value });
  }

  /** A library that is empty or half read would give a false "not found". */
  async #policiesReady(signal: AbortSignal): Promise<void> {
    let unsubscribe = (): void => {};
    await new Promise<void>((resolve) => {
      unsubscribe = this.page.client.subscribe(({ documents, indexing, isLibraryOpen, hasKeywords }) => {
        const hasPolicies = documents.some(({ hash }) => hash !== this.entry.id);
        if (signal.aborted || (isLibraryOpen && hasKeywords && hasPolicies && !indexing)) resolve();
      });
    });
    unsubscribe();
    signal.throwIfAborted();
  }

  #edit(row: Row, patch: (review: RowReview) => Partial<RowReview>): void {
    const shown = this.reviews.get(row.key);
    if (!shown) return;
    const edit = (review = shown): RowReview => ({ ...review, ...patch(review), isEdited: true });
    this.reviews.set(row.key, edit());
    void this.page.messages.attempt(() => this.#change(row, edit));
  }

  async #change(row: Row, edit: (stored?: RowReview) => RowReview): Promise<void> {
    const writing = this.store.change([this.entry.id, row.key], edit, (review) => approvalOf(row, review));
    this.#writes[row.key] = writing;
    const review = await writing;
    if (this.#writes[row.key] === writing) this.reviews.set(row.key, review);
  }

  async #save(patch: Partial<Entry>): Promise<void> {
    this.entry = { ...this.entry, ...patch };
    await this.store.put(this.entry);
  }
}
