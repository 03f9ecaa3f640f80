import type { AddReport } from '../client-types.ts';
import { unnumbered } from './namesakes.ts';
import type { Write } from './store.ts';

export const stemOf = (file: string): string => unnumbered(file).replace(/\.[^./]+$/, '');

/**
 * Records the files that could not be read. One is forgotten when it, or the archive that held it, is given again,
 * and when it arrives in another format, which is the usual remedy. A file that is picked alone has lost its folder.
 */
export function unreadWrites(known: Iterable<string>, given: readonly string[], report: AddReport): Write[] {
  const readStems = new Set([...report.added, ...report.unchanged].map(stemOf));
  const pickedStem = given.length === 1 && report.added.length === 1 ? stemOf(report.added[0] ?? '') : undefined;
  const wasRead = (stem: string): boolean => readStems.has(stem) || stem.split('/').at(-1) === pickedStem;
  const wasGiven = (file: string): boolean => given.some((path) => `${file}/`.startsWith(`${path}/`));
  const mended = [...known].filter((file) => wasRead(stemOf(file)) || (!report.wasCancelled && wasGiven(file)));
  return [
    ...mended.map((file): Write => ['unread', file]),
    ...report.failed.map(({ file, failure }): Write => ['unread', file, failure]),
  ];
}
