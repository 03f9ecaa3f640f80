import type { AddReport } from '../client-types.ts';
import type { Write } from './store.ts';

const stemOf = (file: string): string => file.replace(/\.[^./]+$/, '');

/**
 * Records the files that could not be read. One is forgotten when it, or the archive that held it, is given again,
 * and when it arrives in another format, which is the usual remedy.
 */
export function unreadWrites(known: Iterable<string>, given: readonly string[], report: AddReport): Write[] {
  const readStems = new Set([...report.added, ...report.unchanged].map(stemOf));
  const wasGiven = (file: string): boolean => given.some((path) => `${file}/`.startsWith(`${path}/`));
  const mended = [...known].filter((file) => readStems.has(stemOf(file)) || (!report.wasCancelled && wasGiven(file)));
  return [
    ...mended.map((file): Write => ['unread', file]),
    ...report.failed.map(({ file, failure }): Write => ['unread', file, failure]),
  ];
}
