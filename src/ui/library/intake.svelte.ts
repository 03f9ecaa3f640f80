import type { AddReport, Client, EngineState, IncomingFile } from '../../browser/client-types.ts';
import { readLocal, writeLocal } from '../../browser/web-storage.ts';
import type { Messages } from '../shell/messages.svelte.ts';
import { counted } from '../wording.ts';
import { problemsOf, stillStands, summaryOf, type Problem } from './add-report.ts';

/** How many of this tab's files are not yet safe from a reload. */
const UNSTORED_KEY = 'unstored-files';

/** Files on their way into the library. */
export class Intake {
  #problems = $state.raw<Problem[]>([]);
  #running = $state(0);
  #unstored = 0;
  #samples: Promise<unknown> = Promise.resolve();
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly page: { client: Client; engine: { readonly current: EngineState }; messages: Messages },
  ) {
    let told: AddReport | undefined;
    page.client.subscribe((state) => {
      if (state.resumed && state.resumed !== told) this.tell((told = state.resumed), state);
    });
    const lost = Number(readLocal(UNSTORED_KEY, 'sessionStorage'));
    this.countUnstored(0);
    if (!lost) return;
    const text = `The page closed while it was taking in ${counted(lost, 'file')}. Add them again: those that are here already are passed over.`;
    page.messages.show({ text, isFailure: true });
  }

  /** Of the latest additions, less those that have since been mended or removed in any tab. */
  get problems(): Problem[] {
    return this.#problems.filter((problem) => stillStands(problem, this.page.engine.current));
  }

  dismissProblems(): void {
    this.#problems = [];
  }

  get isBusy(): boolean {
    return this.#running > 0;
  }

  add(files: IncomingFile[]): Promise<void> {
    let unstored = files.length;
    this.countUnstored(unstored);
    const onStored = (): void => {
      this.countUnstored(-unstored);
      unstored = 0;
    };
    return this.run(() => this.page.client.addFiles(files, onStored).finally(onStored));
  }

  addSamples(): Promise<void> {
    return (this.#samples = this.run(() => this.page.client.addSamples()));
  }

  /** Waits while a question would find an empty library, or only some of the samples. */
  async firstDocuments(): Promise<void> {
    await this.#samples;
    if (!this.isBusy || this.page.engine.current.documents.length) return;
    let stopWatching = (): void => {};
    const arrival = new Promise<void>((resolve) => {
      stopWatching = this.page.client.subscribe(({ documents }) => documents.length && resolve());
    });
    await Promise.race([arrival, this.#latest]);
    stopWatching();
  }

  private countUnstored(change: number): void {
    this.#unstored += change;
    writeLocal(UNSTORED_KEY, this.#unstored ? String(this.#unstored) : null, 'sessionStorage');
  }

  private run(adding: () => Promise<AddReport>): Promise<void> {
    if (!this.#running++) this.dismissProblems();
    this.page.messages.announce('Reading the documents.');
    const work = this.page.messages.attempt(async () => this.tell(await adding(), this.page.engine.current));
    return (this.#latest = work.finally(() => this.#running--));
  }

  private tell(report: AddReport, state: EngineState): void {
    const problems = problemsOf(report, state);
    this.#problems = [...this.#problems, ...problems];
    this.page.messages.show({ text: summaryOf(report, problems), undo: this.page.client.undoOf(report) });
  }
}
