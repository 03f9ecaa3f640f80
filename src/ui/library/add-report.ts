import type { AddReport, EngineState } from '../../browser/client-types.ts';
import { describeFailure } from '../../core/errors.ts';
import { counted } from '../wording.ts';

export interface Problem {
  file: string;
  text: string;
  wasAdded: boolean;
  /** Whether it went into the library's list of unread files, which storage that is full prevents. */
  isListed?: boolean;
}

export function problemsOf(report: AddReport, { documents, unread }: EngineState): Problem[] {
  const listed = new Set(unread.map(({ file }) => file));
  const added = new Set(report.added);
  const warned = documents.filter(({ file, warnings }) => added.has(file) && warnings.length);
  return [
    ...report.failed.map(({ file, failure }) => ({
      file,
      text: describeFailure(failure),
      wasAdded: false,
      isListed: listed.has(file),
    })),
    ...warned.map(({ file, warnings }) => ({ file, text: warnings.join(' '), wasAdded: true })),
  ];
}

export function stillStands({ file, wasAdded, isListed }: Problem, { documents, unread }: EngineState): boolean {
  return (!wasAdded && !isListed) || (wasAdded ? documents : unread).some((other) => other.file === file);
}

export function summaryOf(report: AddReport, problems: readonly Problem[]): string {
  const { added, unchanged, failed, removed, skipped, leftOut, wasCancelled } = report;
  const warned = problems.filter(({ wasAdded }) => wasAdded).length;
  const sentences = [
    wasCancelled && 'Stopped.',
    added.length && `Added ${counted(added.length, 'document')}${warned ? `, ${warned} with warnings` : ''}.`,
    unchanged.length && `${counted(unchanged.length, 'document was', 'documents were')} already here.`,
    removed.length && `Removed ${counted(removed.length, 'document')}.`,
    skipped.length && `Skipped ${counted(skipped.length, 'file')}.`,
    leftOut.length && `Left out ${counted(leftOut.length, 'published document')}, since the site has its own.`,
    failed.length && `${counted(failed.length, 'file')} could not be read.`,
  ];
  return (
    sentences.filter(Boolean).join(' ') ||
    (report.undo.length ? 'Updated the library.' : 'No documents were found to add.')
  );
}
