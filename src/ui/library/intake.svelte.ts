import type { AddReport, IncomingFile } from '../../browser/client-types.ts';
import type { Page } from '../context.ts';

export class Intake {
  report = $state.raw<AddReport>();
  isBusy = $state(false);

  constructor(private readonly page: Pick<Page, 'client' | 'engine' | 'messages'>) {}

  add(files: IncomingFile[]): Promise<void> {
    return this.run(() => this.page.client.addFiles(files));
  }

  addSamples(): Promise<void> {
    return this.run(() => this.page.client.addSamples());
  }

  private async run(adding: () => Promise<AddReport>): Promise<void> {
    this.isBusy = true;
    await this.page.messages.attempt(async () => (this.report = await adding()));
    this.isBusy = false;
  }
}
