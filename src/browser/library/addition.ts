import { toFailure } from '../../core/errors.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { Versions } from '../../core/versions/versions.ts';
import type { AddReport, Clash, ClashChoice, Decision } from '../client-types.ts';
import type { Batch } from './batch.ts';
import { removalOf } from './changes.ts';
import type { Collection } from './collection.ts';
import type { Applied, Edit } from './edits.ts';
import { Namesakes, unnumbered } from './namesakes.ts';
import type { ReadDocument } from './reading.ts';
import type { Write } from './store.ts';

/** A document that has been read, on its way into the library. */
export interface Arrival {
  read: ReadDocument;
  /** What the pack or the proviso.json that it came with says of it. */
  correction?: Correction;
  /** A pack's names are a library's own, so `leave.md` there never means `leave (2).md` here. */
  isFromPack?: boolean;
  folder?: string;
  /** Its row among the waiting files, which goes as it is stored. */
  key?: string;
}

export interface AdditionParts {
  collection: Collection;
  batch: Batch;
  signal: AbortSignal;
  versions(): Versions;
  /** A document's name is part of what is read from it. */
  readAs(file: string, read: ReadDocument): Promise<ReadDocument>;
  ask(clashes: Clash[]): Promise<Decision>;
}

type Settle = (choice: ClashChoice) => Promise<void> | void;

/** What a correction says of one file's content goes with that content. Its place among the versions stays. */
export function groupingOf({ versionOf, supersedes }: Correction = {}): Correction {
  return { ...(versionOf !== undefined && { versionOf }), ...(supersedes && { supersedes }) };
}

/** Decides where each document of one addition goes. What would overwrite anything waits for the user's word. */
export class Addition {
  readonly report: AddReport = {
    ...{ added: [], unchanged: [], failed: [], removed: [], skipped: [], leftOut: [] },
    ...{ embeddedChunks: 0, wasCancelled: false, undo: [] },
  };
  private namesakes: Namesakes;
  /** The names being stored, which `namesakes` does not know yet. */
  private readonly claimed = new Set<string>();
  private storing: Promise<unknown>[] = [];
  /** Those to be looked at again once what is being stored has been. */
  private postponed: Arrival[] = [];
  private clashes: { clash: Clash; settle: Settle }[] = [];
  private hasAltered = false;

  constructor(private readonly parts: AdditionParts) {
    this.namesakes = new Namesakes(parts.collection, parts.versions());
  }

  take(arrival: Arrival): void {
    const { collection } = this.parts;
    const { read, correction, isFromPack } = arrival;
    const name = this.nameOf(arrival);
    if (this.claimed.has(isFromPack ? name : unnumbered(name))) return void this.postponed.push(arrival);
    const namesake = isFromPack ? collection.hashOf(name) && name : this.namesakes.latestCopy(name, read.document);
    if ((namesake || !isFromPack) && this.namesakes.holds(name, read.hash)) {
      this.report.unchanged.push(read.file);
    } else if (!namesake)
      this.store(arrival, read, [['hashes', name]], correction ? [['corrections', name, correction]] : []);
    else {
      const seen = collection.hashOf(namesake);
      const kind = collection.hashes.has(namesake) ? 'own' : 'published';
      this.raise({ kind, file: read.file, namesake }, (choice) => this.settleNamesake(arrival, choice, namesake, seen));
    }
  }

  /** Puts something to the user, together with the addition's other clashes. */
  raise(clash: Clash, settle: Settle): void {
    this.clashes.push({ clash, settle });
  }

  /** `isAlteration` if it changes what the library had, which is then worth an Undo. */
  async apply(edit: Edit, { isAlteration = false } = {}): Promise<boolean> {
    const applied = await this.parts.collection.apply([edit]).catch((error) => this.fail(edit.subject, error));
    if (applied?.refused.length) this.report.skipped.push(edit.subject);
    this.hasAltered ||= isAlteration;
    return this.note(applied);
  }

  fail(file: string, error: unknown): undefined {
    const failure = toFailure(error);
    if (failure.code !== 'cancelled') this.report.failed.push({ file, failure });
  }

  async finish(): Promise<AddReport> {
    const { ask, batch, signal } = this.parts;
    while (!signal.aborted) {
      if (!this.clashes.length) await this.catchUp();
      if (!this.clashes.length && !this.storing.length) break;
      // Whether a document is wanted at all comes before what it would replace.
      const doubted = this.clashes.filter(({ clash }) => clash.kind === 'maybe-published');
      const raised = doubted.length ? doubted : this.clashes;
      this.clashes = this.clashes.filter((clash) => !raised.includes(clash));
      if (!raised.length) continue;
      const { choice, except = [] } = await ask(raised.map(({ clash }) => clash));
      await this.catchUp();
      for (const [at, { clash, settle }] of raised.entries()) {
        if (signal.aborted) break;
        if (choice === 'skip' || except.includes(at)) this.report.skipped.push(clash.file);
        else await Promise.resolve(settle(choice)).catch((error) => this.fail(clash.file, error));
      }
    }
    await Promise.all(this.storing);
    const undo = this.hasAltered ? this.report.undo : [];
    return { ...this.report, undo, embeddedChunks: batch.embeddedChunks, wasCancelled: signal.aborted };
  }

  /** A file that was once kept apart under its folder's name goes there again. */
  private nameOf({ read: { file }, folder }: Arrival): string {
    return folder && this.namesakes.copiesOf(`${folder}/${file}`).length ? `${folder}/${file}` : file;
  }

  private async catchUp(): Promise<void> {
    const { collection, versions } = this.parts;
    await Promise.all(this.storing.splice(0));
    await collection.sync();
    this.namesakes = new Namesakes(collection, versions());
    this.claimed.clear();
    for (const arrival of this.postponed.splice(0)) this.take(arrival);
  }

  private async settleNamesake(arrival: Arrival, choice: ClashChoice, namesake: string, seen?: string): Promise<void> {
    const { collection, readAs } = this.parts;
    const { read, correction, folder, isFromPack } = arrival;
    const name = this.nameOf(arrival);
    while (this.claimed.has(unnumbered(name))) await this.catchUp();
    const latest = isFromPack ? name : this.namesakes.latestCopy(name, read.document);
    // The user spoke of what they were shown, so anything else is put to them again.
    const isAsShown = latest === namesake && collection.hashOf(namesake) === seen;
    if (!isAsShown || this.namesakes.holds(name, read.hash)) return this.take(arrival);

    this.hasAltered = true;
    const known = collection.corrections[namesake];
    const expects: Write[] = [
      ['hashes', namesake, collection.hashes.get(namesake)],
      ['corrections', namesake, known],
    ];
    if (choice === 'replace') {
      if (collection.shelf.layers.publisher.get(namesake)?.hash === read.hash) {
        if (await this.apply(removalOf(collection, namesake))) this.report.removed.push(namesake);
        return;
      }
      const kept = { ...groupingOf(known), ...correction };
      const writes: Write[] = [['corrections', namesake, Object.keys(kept).length ? kept : undefined]];
      return this.store(arrival, await readAs(namesake, read), expects, writes);
    }
    const isApart = choice === 'keep-both';
    const file = isApart && folder && name === read.file ? `${folder}/${name}` : this.namesakes.nextName(name);
    const grouping = isApart
      ? { versionOf: null }
      : { versionOf: namesake, supersedes: this.namesakes.versionsOf(namesake) };
    const writes: Write[] = [['corrections', file, { ...correction, supersedes: undefined, ...grouping }]];
    // A file that was said to stand alone could not otherwise be followed.
    if (!isApart && this.namesakes.versions.corrections[namesake]?.versionOf === null) {
      writes.push(['corrections', namesake, { ...known, versionOf: file }]);
    }
    this.store(arrival, await readAs(file, read), [...expects, ['hashes', file]], writes);
  }

  private store(arrival: Arrival, read: ReadDocument, expects: Write[], writes: Write[]): void {
    const { file } = read;
    this.claimed.add(file).add(unnumbered(file)).add(unnumbered(arrival.read.file));
    if (arrival.key !== undefined) writes.push(['waiting', arrival.key]);
    const stored = this.parts.batch.store(read, { subject: file, expects, writes }).then(
      (applied) => (this.note(applied) ? this.report.added.push(file) : this.postponed.push(arrival)),
      (error) => this.fail(arrival.read.file, error),
    );
    this.storing.push(stored);
  }

  private note(applied?: Applied): boolean {
    this.report.undo.unshift(...(applied?.undo ?? []));
    return Boolean(applied?.undo.length);
  }
}
