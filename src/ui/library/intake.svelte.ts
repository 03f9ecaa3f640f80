import type { AddReport, IncomingFile } from '../../browser/client-types.ts';
import type { Page } from '../context.ts';
import { problemsOf, summaryOf, type Problem } from './add-report.ts';
import { changedFiles } from './changed-files.ts';

export type NamesakeChoice = 'replace' | 'new-version' | 'skip';

/** Files that differ from those already stored under their names. */
export interface Namesakes {
  files: string[];
  choose: (choice: NamesakeChoice) => void;
}

/** Files on their way into the library. */
export class Intake {
  problems = $state.raw<Problem[]>([]);
  namesakes = $state.raw<Namesakes>();
  #running = $state(0);
  #samples: Promise<unknown> = Promise.resolve();
  #latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly page: Pick<Page, 'client' | 'engine' | 'messages'>) {}

  get isBusy(): boolean {
    return this.#running > 0;
  }

  add(files: IncomingFile[]): Promise<void> {
    return this.run(async () => {
      const settled = await this.settleNamesakes(files);
      return settled.length || !files.length ? this.page.client.addFiles(settled) : undefined;
    });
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

  private async settleNamesakes(files: IncomingFile[]): Promise<IncomingFile[]> {
    const changed = await changedFiles(files, this.page.engine.current.documents, this.page.client);
    if (!changed.length) return files;

    this.namesakes?.choose('skip');
    const choice = await new Promise<NamesakeChoice>((resolve) => {
      const choose = (chosen: NamesakeChoice): void => {
        this.namesakes = undefined;
        resolve(chosen);
      };
      this.namesakes = { files: changed, choose };
    });
    if (choice === 'skip') return files.filter(({ file }) => !changed.includes(file));
    return files.map((one) => ({ ...one, isNewVersion: choice === 'new-version' && changed.includes(one.file) }));
  }

  private run(adding: () => Promise<AddReport | undefined>): Promise<void> {
    if (!this.#running++) this.problems = [];
    this.page.messages.announce('Reading the documents.');
    const work = this.page.messages.attempt(async () => {
      const report = await adding();
      if (report) this.tell(report);
    });
    return (this.#latest = work.finally(() => this.#running--));
  }

  private tell(report: AddReport): void {
    const problems = problemsOf(report, this.page.engine.current.documents);
    this.problems = [...this.problems, ...problems];
    this.page.messages.show({ text: summaryOf(report, problems) });
  }
}
