import { ProvisoError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

export const EMPTY = 'It is empty.';
export const NO_TEXT = 'It holds no text.';

const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`;

export function unreadable(problem: string, remedy: string): ProvisoError {
  return new ProvisoError('unreadable', problem, remedy);
}

export function damaged(kind: string): ProvisoError {
  return unreadable(`It is damaged, or is not really ${kind}.`, 'Download or save it again from the original.');
}

export function locked(): ProvisoError {
  return unreadable('It is protected by a password.', 'Save a copy without the password and add that.');
}

export function tooDeep(): ProvisoError {
  return new ProvisoError(
    'limit',
    `It is nested more deeply than the limit of ${LIMITS.nesting} levels.`,
    'Flatten the nesting and add it again.',
  );
}

export function unpacksTooLarge(): ProvisoError {
  return new ProvisoError(
    'limit',
    `It unpacks to more than the limit of ${megabytes(LIMITS.archiveBytes)}.`,
    'Split it.',
  );
}

export function checkFileSize(size: number): void {
  if (size <= LIMITS.fileBytes) return;
  throw new ProvisoError('limit', `It is over the limit of ${megabytes(LIMITS.fileBytes)} a file.`, 'Split it.');
}

export function tooMany(things: string, limit: number): ProvisoError {
  const problem = `It is over the limit of ${limit.toLocaleString('en')} ${things}.`;
  return new ProvisoError('limit', problem, 'Add only the part that you need.');
}

export function otherFormat(problem: string): ProvisoError {
  return unreadable(problem, 'Save it as PDF, Word (.docx), Excel (.xlsx), PowerPoint (.pptx), HTML or plain text.');
}
