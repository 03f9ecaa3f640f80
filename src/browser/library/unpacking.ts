import type { Exclusion } from '../../core/ingest/exclusions.ts';
import { isSettingsFile, NO_SETTINGS } from '../../core/library/settings.ts';
import type { Correction, Corrections } from '../../core/versions/types.ts';
import type { Addition, Arrival } from './addition.ts';
import { correctionOf, removalOf } from './changes.ts';
import { adoptable, type Collection } from './collection.ts';
import type { Edit } from './edits.ts';
import { unnumbered } from './namesakes.ts';
import { areSampleSettings, isFromThisSite, type SiteContents } from './pack-origin.ts';
import type { Outcome, ReadSettings } from './reading.ts';
import { stemOf } from './unread-writes.ts';
import type { GivenFile } from './waiting.ts';

function areSame(a: object, b: object): boolean {
  const sorted = (value: object): string => JSON.stringify(value, Object.keys(value).sort());
  return sorted(a) === sorted(b);
}

function moved(corrections: Corrections, folder: string): [string, Correction][] {
  return Object.entries(corrections).map(([file, { versionOf, supersedes, ...rest }]) => [
    folder + file,
    {
      ...rest,
      ...(versionOf !== undefined && { versionOf: versionOf && folder + versionOf }),
      ...(supersedes && { supersedes: supersedes.map((other) => folder + other) }),
    },
  ]);
}

/** Hands an addition what its files turn out to hold: documents with their corrections, settings, and what an archive has lost. */
export class Unpacking {
  readonly exclusions: Exclusion[] = [];
  /** Those that no document has taken along yet. */
  private readonly corrections = new Map<string, Correction>();
  private readonly found: ReadSettings[] = [];
  /** Of the given file that is being read. */
  private names: string[] = [];
  private packed: Exclude<Outcome, ReadSettings>[] = [];

  constructor(
    private readonly collection: Collection,
    private readonly addition: Addition,
    private readonly site: SiteContents,
  ) {}

  take(given: GivenFile, outcome: Outcome): void {
    if (outcome.type === 'settings') {
      if (isSettingsFile(given.file))
        this.exclusions.push({ folder: outcome.folder, patterns: outcome.settings.exclude });
      return this.takeSettings(outcome);
    }
    this.names.push(outcome.file);
    // What becomes of a pack's documents depends on its settings, which come last.
    if (outcome.isFromPack) this.packed.push(outcome);
    else this.pass(outcome, { ...given, key: outcome.file === given.file ? given.key : undefined });
  }

  /** Call it after each given file, with whether it was read to its end. */
  close({ file: archive }: GivenFile, isWhole: boolean): void {
    const { collection, addition } = this;
    const names = new Set(this.names.splice(0));
    this.packed = [];
    if (!isWhole || !/\.zip$/i.test(archive)) return;
    // An archive, or one inside it, is among the names only if it could not be opened.
    const unopened = [...names].filter((name) => /\.zip$/i.test(name));
    for (const file of collection.hashes.keys()) {
      const isThere =
        names.has(file) || names.has(unnumbered(file)) || unopened.some((name) => file.startsWith(`${name}/`));
      const correction = collection.corrections[file];
      if (!file.startsWith(`${archive}/`) || isThere || correction?.status === 'expired') continue;
      const [removal, expiry] = [
        removalOf(collection, file),
        correctionOf(collection, file, { ...correction, status: 'expired' }),
      ];
      addition.raise({ kind: 'withdrawn', file }, async (choice) => {
        if (choice === 'keep-both') return;
        const wasMade = await addition.apply(choice === 'replace' ? removal : expiry, { isAlteration: true });
        if (wasMade && choice === 'replace') addition.report.removed.push(file);
      });
    }
  }

  /** Takes over the settings, and the corrections of documents that were here already. */
  async finish(): Promise<void> {
    const { collection, site } = this;
    for (const [file, correction] of this.corrections) {
      await this.offer(
        'correction',
        correctionOf(collection, file, correction),
        collection.corrections[file],
        correction,
      );
    }
    const settings = this.found
      .map((read) => adoptable(read.settings))
      .find((said) => !areSame(said, NO_SETTINGS) && !areSampleSettings(said, site.samples));
    if (!settings || site.publishedTitle !== undefined) return;
    const known = collection.storedSettings.get('library');
    const edit: Edit = {
      subject: 'proviso.json',
      expects: [['settings', 'library', known]],
      writes: [['settings', 'library', settings]],
    };
    await this.offer('settings', edit, known && adoptable(known), settings);
  }

  private async offer(
    kind: 'correction' | 'settings',
    edit: Edit,
    known: object | undefined,
    given: object,
  ): Promise<void> {
    const { addition, collection } = this;
    if (!known) await addition.apply(edit, { isAlteration: collection.hashOf(edit.subject) !== undefined });
    else if (!areSame(known, given)) {
      addition.raise({ kind, file: edit.subject }, async (choice) => {
        if (choice === 'replace') await addition.apply(edit, { isAlteration: true });
        else addition.report.skipped.push(edit.subject);
      });
    }
  }

  private takeSettings(read: ReadSettings): void {
    const { collection, addition } = this;
    const isBackup = isFromThisSite(read, this.site, collection);
    const published = isBackup ? read.pack?.published : undefined;
    const theirs = new Set(published?.files);
    const given = moved(read.settings.documents, read.folder);
    for (const [file, correction] of given) if (!theirs.has(file)) this.corrections.set(file, correction);
    for (const [file, correction] of Object.entries(published?.ownCorrections ?? {})) {
      if (collection.shelf.find(file)?.layer === 'publisher') this.corrections.set(file, correction);
    }
    this.found.push(read);
    const readStems = new Set([...collection.hashes.keys()].map(stemOf));
    for (const outcome of this.packed.splice(0)) {
      const { file, type } = outcome;
      if (theirs.has(file)) addition.report.leftOut.push(file);
      else if (type === 'failed' && !read.pack?.hashes.has(file) && readStems.has(stemOf(file))) continue;
      else if (type === 'document' && isBackup && !published) {
        const arrival = { read: outcome, correction: this.corrections.get(file), isFromPack: true };
        addition.raise({ kind: 'maybe-published', file }, () => addition.take(arrival));
      } else this.pass(outcome, { isFromPack: true });
    }
    // It does not say which corrections were the publisher's, and those would overrule all that they publish later.
    if (isBackup && !published) for (const [file] of given) this.corrections.delete(file);
  }

  private pass(outcome: Exclude<Outcome, ReadSettings>, from: Omit<Arrival, 'read'>): void {
    const { report } = this.addition;
    const { file } = outcome;
    if (outcome.type === 'unchanged') return void report.unchanged.push(file);
    const { folder, key, isFromPack, correction = this.corrections.get(file) } = from;
    this.corrections.delete(file);
    if (outcome.type === 'failed') report.failed.push({ file, failure: outcome.failure });
    else this.addition.take({ read: outcome, correction, folder, key, isFromPack });
  }
}
