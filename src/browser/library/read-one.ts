import { ProvisoError } from '../../core/errors.ts';
import type { ScanProgress } from '../client-types.ts';
import type { Outcome, ReadDocument, ReadRequest } from './reading.ts';

export interface Reader {
  read(
    request: ReadRequest,
    signal: AbortSignal,
    onOutcome: (outcome: Outcome) => void,
    onScan?: (progress: ScanProgress) => void,
  ): Promise<void>;
  /** Frees the parsers' memory until the next file. */
  rest(): void;
}

/** For a file that is known to be a single document. */
export async function readOne(reader: Reader, file: string, content: Blob, signal: AbortSignal): Promise<ReadDocument> {
  const outcomes: Outcome[] = [];
  await reader.read({ file, content, hashes: new Map(), exclusions: [] }, signal, (outcome) => outcomes.push(outcome));
  const [outcome] = outcomes;
  if (outcome?.type === 'document') return outcome;
  if (outcome?.type !== 'failed')
    throw new ProvisoError('unreadable', 'It is not a document.', 'Rename it, and add it again.');
  const { code, message, remedy } = outcome.failure;
  throw new ProvisoError(code, message, remedy);
}
