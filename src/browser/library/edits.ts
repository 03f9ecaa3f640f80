import type { Store, Table, Transaction, Write } from './store.ts';

/** A change to the library that is made whole or not at all, and only to what its maker saw. */
export interface Edit {
  /** The file that it is about, for messages. */
  subject: string;
  /** Rows that must still be so. One with no value must be absent. */
  expects: Write[];
  writes: Write[];
}

export interface Applied {
  /** The edits that take it back, in the order in which to apply them. */
  undo: Edit[];
  /** Those that were not made, since another tab or a later change had got there first. */
  refused: Edit[];
}

/** The small rows by which any change shows. A document and its original change only with their hash. */
const TELLING: readonly Table[] = ['hashes', 'corrections', 'settings'];

function rowsAt({ get }: Transaction, rows: readonly Write[]): Promise<Write[]> {
  return Promise.all(rows.map(async ([table, key]) => [table, key, await get(table, key)] as Write));
}

const valuesOf = (rows: readonly Write[]): string => JSON.stringify(rows.map(([, , value]) => value));

/** In one transaction. */
export function applyEdits(store: Store, edits: readonly Edit[]): Promise<Applied> {
  return store.change(async (transaction) => {
    const applied: Applied = { undo: [], refused: [] };
    for (const edit of edits) {
      const { subject, expects, writes } = edit;
      if (valuesOf(await rowsAt(transaction, expects)) !== valuesOf(expects)) {
        applied.refused.push(edit);
        continue;
      }
      const before = await rowsAt(
        transaction,
        writes.filter(([table]) => table !== 'waiting'),
      );
      transaction.write(writes);
      const after = await rowsAt(
        transaction,
        [...expects, ...writes].filter(([table]) => TELLING.includes(table)),
      );
      applied.undo.unshift({ subject, expects: after, writes: before });
    }
    return applied;
  });
}
