import type { Failure } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import type { IndexedDocument } from '../../core/packs/indexed-document.ts';
import type { Correction } from '../../core/versions/types.ts';
import type { Thread } from '../thread-types.ts';
import { Queue } from './queue.ts';

/** A file as it was given, until all that it holds is stored. Whichever tab opens next finishes it. */
export interface WaitingFile {
  original: Uint8Array;
  /** Its path in the library. The first release wrote none, and the key is the path. */
  file?: string;
  folder?: string;
  /** Names the files that were given together. */
  addition?: string;
  /** Written by the first release alone. */
  correction?: Correction;
}

/** What is stored. docs/stored-formats.md is the reference. The first six are keyed by a file's path. */
export interface Tables {
  /** Small, so that a tab can see cheaply what another has changed. */
  hashes: string;
  documents: IndexedDocument;
  originals: Uint8Array;
  waiting: WaitingFile;
  corrections: Correction;
  /** Why a file could not be read. */
  unread: Failure;
  threads: Thread;
  /** Under `library`, those of an imported pack or folder. Under `samples`, the samples', with their files' hashes. */
  settings: PublisherSettings & { hashes?: string[] };
}

export type Table = keyof Tables;

/** No value deletes the key. */
export type Write = { [Name in Table]: [table: Name, key: string, value?: Tables[Name]] }[Table];

export interface Transaction {
  get<Name extends Table>(table: Name, key: string): Promise<Tables[Name] | undefined>;
  write(writes: readonly Write[]): void;
}

export interface Store {
  /** Changes when the browser has thrown the store away. Null for one that lasts only as long as the tab. */
  identity(): Promise<string | null>;
  get<Name extends Table>(table: Name, key: string): Promise<Tables[Name] | undefined>;
  getEach<Name extends Table>(table: Name, keys: readonly string[]): Promise<(Tables[Name] | undefined)[]>;
  entries<Name extends Table>(table: Name): Promise<Map<string, Tables[Name]>>;
  /** All or none. */
  write(writes: readonly Write[]): Promise<void>;
  /** Reads and writes with no other tab in between. `task` may await only its own reads, and may be run again. */
  change<Value>(task: (transaction: Transaction) => Promise<Value>): Promise<Value>;
}

/** For when the browser offers no storage. */
export class MemoryStore implements Store {
  private readonly tables = new Map<Table, Map<string, unknown>>();
  private readonly transactions = new Queue();

  async identity(): Promise<null> {
    return null;
  }

  async get<Name extends Table>(table: Name, key: string): Promise<Tables[Name] | undefined> {
    return this.tables.get(table)?.get(key) as Tables[Name] | undefined;
  }

  getEach<Name extends Table>(table: Name, keys: readonly string[]): Promise<(Tables[Name] | undefined)[]> {
    return Promise.all(keys.map((key) => this.get(table, key)));
  }

  async entries<Name extends Table>(table: Name): Promise<Map<string, Tables[Name]>> {
    return new Map(this.tables.get(table)) as Map<string, Tables[Name]>;
  }

  write(writes: readonly Write[]): Promise<void> {
    return this.transactions.run(() => this.put(writes));
  }

  change<Value>(task: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.transactions.run(() => task({ get: this.get.bind(this), write: this.put.bind(this) }));
  }

  private put(writes: readonly Write[]): void {
    for (const [table, key, value] of writes) {
      const rows = this.tables.get(table) ?? new Map<string, unknown>();
      this.tables.set(table, rows);
      if (value === undefined) rows.delete(key);
      else rows.set(key, value);
    }
  }
}
