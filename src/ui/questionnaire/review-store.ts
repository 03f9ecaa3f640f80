import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { storageFailure } from '../../browser/library/database.ts';
import { localName } from '../../browser/site-names.ts';
import type { Approval, Offer } from '../../core/questionnaires/approvals.ts';
import type { Filling } from '../../core/questionnaires/filled-file.ts';
import type { ColumnChoices } from '../../core/questionnaires/questionnaire.ts';

export interface Entry {
  /** The hash of its file, so that choosing the same file again carries on with it. */
  id: string;
  name: string;
  choices: ColumnChoices;
  /** The user stopped it, so a reload does not start it again. */
  isStopped: boolean;
  openedAt: number;
}

export interface RowReview extends Filling {
  offer?: Offer;
  /** The reviewer has changed it, so no search overwrites it. */
  isEdited?: boolean;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  files: { key: string; value: Uint8Array };
  rows: { key: [id: string, row: string]; value: RowReview };
  approvals: { key: [id: string, row: string]; value: Approval };
}

const rowsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** Questionnaires and their reviews, in a database apart from the library's. */
export class ReviewStore {
  private connection?: Promise<IDBPDatabase<Schema>>;

  entries(): Promise<Entry[]> {
    return this.use((database) => database.getAll('entries'));
  }

  /** The file is stored first, so that no entry is ever without it. */
  put(entry: Entry, file?: Uint8Array): Promise<unknown> {
    return this.use(async (database) => {
      if (file) await database.put('files', file, entry.id);
      return database.put('entries', entry, entry.id);
    });
  }

  file(id: string): Promise<Uint8Array | undefined> {
    return this.use((database) => database.get('files', id));
  }

  rows(id: string): Promise<[key: string, review: RowReview][]> {
    return this.use(async (database) => {
      const { store } = database.transaction('rows');
      const [keys, reviews] = await Promise.all([store.getAllKeys(rowsOf(id)), store.getAll(rowsOf(id))]);
      return reviews.map((review, at) => [keys[at]?.[1] ?? '', review]);
    });
  }

  /**
   * Changes a row as it is stored, whatever this tab last saw of it, and gives the result.
   * `approvalOf` says what of the result to keep for later questionnaires.
   */
  change(
    key: [id: string, row: string],
    edit: (stored?: RowReview) => RowReview,
    approvalOf: (review: RowReview) => Approval | undefined,
  ): Promise<RowReview> {
    return this.use(async (database) => {
      const transaction = database.transaction(['rows', 'approvals'], 'readwrite');
      transaction.done.catch(() => {});
      const [rows, approvals] = [transaction.objectStore('rows'), transaction.objectStore('approvals')];
      const review = edit(await rows.get(key));
      const approval = approvalOf(review);
      await Promise.all([
        rows.put(review, key),
        approval ? approvals.put(approval, key) : approvals.delete(key),
        transaction.done,
      ]);
      return review;
    });
  }

  /** Of every questionnaire, latest first. */
  async approvals(): Promise<Approval[]> {
    const all = await this.use((database) => database.getAll('approvals'));
    return all.sort((a, b) => b.approvedAt - a.approvedAt);
  }

  remove(id: string): Promise<unknown> {
    return this.use((database) => {
      const transaction = database.transaction(['entries', 'files', 'rows', 'approvals'], 'readwrite');
      return Promise.all([
        transaction.objectStore('entries').delete(id),
        transaction.objectStore('files').delete(id),
        transaction.objectStore('rows').delete(rowsOf(id)),
        transaction.objectStore('approvals').delete(rowsOf(id)),
        transaction.done,
      ]);
    });
  }

  private async use<Value>(task: (database: IDBPDatabase<Schema>) => Promise<Value>): Promise<Value> {
    try {
      return await task(await (this.connection ??= this.connect()));
    } catch (error) {
      throw storageFailure(error);
    }
  }

  private connect(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => (this.connection = undefined);
    const opening = openDB<Schema>(localName('questionnaires'), 1, {
      upgrade(database) {
        for (const table of ['entries', 'files', 'rows', 'approvals'] as const) database.createObjectStore(table);
      },
      // It is being erased. The closed connection is kept, so that a late write cannot bring the database back.
      blocking: () => void opening.then((database) => database.close()),
      terminated: forget,
    });
    opening.catch(forget);
    return opening;
  }
}
