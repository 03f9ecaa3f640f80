import { openDB, type IDBPDatabase } from 'idb';
import { ProvisoError, toFailure } from '../../core/errors.ts';
import { randomId } from '../site-names.ts';
import { fromStored, toStored, type StoredDocument } from './stored-document.ts';
import type { Store, Table, Tables, Transaction, Write } from './store.ts';

export const DATABASE_VERSION = 2;
const TABLES: Table[] = ['hashes', 'documents', 'originals', 'waiting', 'corrections', 'unread', 'threads', 'settings'];
/** An open that another tab blocks, or that a faulty profile never answers, raises no error. */
const OPEN_MILLISECONDS = 20_000;
/** While the browser clears a site's storage, it closes new connections too. */
const CONNECTION_LOST = ['AbortError', 'InvalidStateError', 'UnknownError'];
const ATTEMPTS = 4;
const PAUSE_MILLISECONDS = 200;

export function storageFailure(error: unknown): ProvisoError {
  if (error instanceof ProvisoError) return error;
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') {
    const remedy = 'Free some disk space or remove some documents, and try again.';
    return new ProvisoError('storage', "The browser's storage is full.", remedy);
  }
  if (name === 'VersionError') {
    return new ProvisoError(
      'storage',
      'The stored library belongs to a newer Proviso.',
      'Reload to get the newer one.',
    );
  }
  const message = `The browser's storage is unavailable (${toFailure(error).message.replace(/\.$/, '')}).`;
  return new ProvisoError('storage', message, 'Allow this site to store data, and reload.');
}

function abort(transaction: { abort(): void }): void {
  try {
    transaction.abort();
  } catch {
    // It had already ended.
  }
}

function read<Name extends Table>(table: Name, stored: unknown): Tables[Name] {
  return (table === 'documents' && stored ? fromStored(stored as StoredDocument) : stored) as Tables[Name];
}

/** The user's library in IndexedDB. It connects again by itself after the browser has closed it. */
export class Database implements Store {
  private connection?: Promise<IDBPDatabase>;

  constructor(
    private readonly name: string,
    private readonly onCleared: () => void = () => {},
  ) {}

  identity(): Promise<string> {
    return this.use((database) => database.get('meta', 'identity'));
  }

  get<Name extends Table>(table: Name, key: string): Promise<Tables[Name] | undefined> {
    return this.use(async (database) => read(table, await database.get(table, key)));
  }

  getEach<Name extends Table>(table: Name, keys: readonly string[]): Promise<(Tables[Name] | undefined)[]> {
    return this.use(async (database) => {
      const { store, done } = database.transaction(table);
      const [values] = await Promise.all([Promise.all(keys.map((key) => store.get(key))), done]);
      return values.map((value) => read(table, value));
    });
  }

  entries<Name extends Table>(table: Name): Promise<Map<string, Tables[Name]>> {
    return this.use(async (database) => {
      const { store, done } = database.transaction(table);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll(), done]);
      return new Map(keys.map((key, index) => [String(key), read(table, values[index])]));
    });
  }

  write(writes: readonly Write[]): Promise<void> {
    return this.change(async ({ write }) => write(writes));
  }

  change<Value>(task: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.use(async (database) => {
      const transaction = database.transaction(TABLES, 'readwrite');
      transaction.done.catch(() => {});
      const write: Transaction['write'] = (writes) => {
        for (const [table, key, given] of writes) {
          const value = table === 'documents' && given ? toStored(given) : given;
          const store = transaction.objectStore(table);
          // A request that fails aborts the transaction, whose error says why.
          (value === undefined ? store.delete(key) : store.put(value, key)).catch(() => {});
        }
      };
      const get: Transaction['get'] = async (table, key) => read(table, await transaction.objectStore(table).get(key));
      try {
        const value = await task({ get, write });
        await transaction.done;
        return value;
      } catch (error) {
        if (transaction.error) throw transaction.error;
        abort(transaction);
        throw error;
      }
    });
  }

  private async use<Value>(task: (database: IDBPDatabase) => Promise<Value>): Promise<Value> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await task(await (this.connection ??= this.connect()));
      } catch (error) {
        if (attempt === ATTEMPTS || !CONNECTION_LOST.includes((error as Error | null)?.name ?? ''))
          throw storageFailure(error);
        this.disconnect();
        await new Promise((resolve) => setTimeout(resolve, attempt * PAUSE_MILLISECONDS));
      }
    }
  }

  private disconnect(): void {
    this.connection?.then(
      (database) => database.close(),
      () => {},
    );
    this.connection = undefined;
  }

  private async connect(): Promise<IDBPDatabase> {
    const opening = openDB(this.name, DATABASE_VERSION, {
      upgrade(database, earlierVersion) {
        if (earlierVersion) return;
        for (const table of TABLES) database.createObjectStore(table);
        void database.createObjectStore('meta').put(randomId(), 'identity');
      },
      // Another tab is erasing the library, or moving it to a newer format.
      blocking: () => this.disconnect(),
      terminated: () => {
        this.connection = undefined;
        this.onCleared();
      },
    });
    return new Promise<IDBPDatabase>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('it does not respond')), OPEN_MILLISECONDS);
      void opening.then(resolve, reject).finally(() => clearTimeout(timer));
    }).catch((error: unknown) => {
      this.connection = undefined;
      throw error;
    });
  }
}
