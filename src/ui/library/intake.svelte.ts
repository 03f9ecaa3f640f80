import type { AddReport, IncomingFile } from '../../browser/client-types.ts';
import { describeFailure } from '../../core/errors.ts';
import type { Page } from '../context.ts';
import { counted } from '../wording.ts';
import { haveSameBytes } from './incoming-files.ts';

export type NamesakeChoice = 'replace' | 'new-version' | 'skip';

/** Files that differ from those already stored under their names. */
export interface Namesakes {
  files: string[];
  choose: (choice: NamesakeChoice) => void;
}

export interface Problem {
  file: string;
  text: string;
  wasAdded: boolean;
}

function summaryOf({ added, unchanged, failed, wasCancelled }: AddReport): string {
  const sentences = [
    wasCancelled && 'Stopped.',
    added.length && `Added ${counted(added.length, 'document')}.`,
    unchanged.length && `${counted(unchanged.length, 'document was', 'documents were')} already here.`,
    failed.length && `${counted(failed.length, 'file')} could not be read.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'No documents were found to add.';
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
    const stored = new Set(this.page.engine.current.documents.map(({ file }) => file));
    // An archive is not opened here, so one that was added before counts as changed.
    const isStoredArchive = (file: string): boolean =>
      /\.zip$/i.test(file) && [...stored].some((other) => other.startsWith(`${file}/`));
    const changed = files.map(({ file }) => file).filter(isStoredArchive);
    for (const { file, content } of files.filter(({ file }) => stored.has(file))) {
      const original = await this.page.client.getOriginal(file);
      if (!original || !(await haveSameBytes(original, content))) changed.push(file);
    }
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
    const added = new Set(report.added);
    const warned = this.page.engine.current.documents.filter(
      ({ file, warnings }) => added.has(file) && warnings.length,
    );
    this.problems = [
      ...this.problems,
      ...report.failed.map(({ file, failure }) => ({ file, text: describeFailure(failure), wasAdded: false })),
      ...warned.map(({ file, warnings }) => ({ file, text: warnings.join(' '), wasAdded: true })),
    ];
    const caveat = warned.length ? ` ${counted(warned.length, 'has', 'have')} warnings.` : '';
    this.page.messages.show({ text: summaryOf(report) + caveat });
  }
}
