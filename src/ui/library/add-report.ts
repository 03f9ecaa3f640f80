import type { AddReport, DocumentSummary } from '../../browser/client-types.ts';
import { describeFailure } from '../../core/errors.ts';
import { counted } from '../wording.ts';

export interface Problem {
  file: string;
  text: string;
  wasAdded: boolean;
}

export function problemsOf(report: AddReport, documents: readonly DocumentSummary[]): Problem[] {
  const added = new Set(report.added);
  const warned = documents.filter(({ file, warnings }) => added.has(file) && warnings.length);
  return [
    ...report.failed.map(({ file, failure }) => ({ file, text: describeFailure(failure), wasAdded: false })),
    ...warned.map(({ file, warnings }) => ({ file, text: warnings.join(' '), wasAdded: true })),
  ];
}

export function summaryOf({ added, unchanged, failed, wasCancelled }: AddReport, problems: readonly Problem[]): string {
  const warned = problems.filter(({ wasAdded }) => wasAdded).length;
  const sentences = [
    wasCancelled && 'Stopped.',
    added.length && `Added ${counted(added.length, 'document')}${warned ? `, ${warned} with warnings` : ''}.`,
    unchanged.length && `${counted(unchanged.length, 'document was', 'documents were')} already here.`,
    failed.length && `${counted(failed.length, 'file')} could not be read.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'No documents were found to add.';
}
