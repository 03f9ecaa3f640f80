// Files are read in a worker of their own, so that a slow or fatal one holds up no question and can be stopped.
import type { ReadingAids } from '../../core/formats/aids.ts';
import type { ScanProgress } from '../client-types.ts';
import { pdfData, tesseractPaths } from '../pdf-data.ts';
import type { Call } from '../workers/protocol.ts';
import { serve } from '../workers/serve.ts';
import { readIncoming, type Outcome, type ReadRequest } from './reading.ts';

/** A file that is kept beside its namesake is read a second time, under its new name. */
const scanCache = new Map<string, string>();

const methods = {
  async read(request: ReadRequest, { signal, emit }: Call<Outcome | ScanProgress>): Promise<void> {
    const aidsFor = (file: string): ReadingAids => ({
      pdfData,
      tesseractPaths,
      scanCache,
      onScanProgress: (donePages, totalPages) => emit({ file, donePages, totalPages }),
    });
    for await (const outcome of readIncoming(request, { signal, aidsFor })) {
      if (signal.aborted) return;
      emit(outcome);
    }
  },
};

export type ReaderMethods = typeof methods;
serve(methods);
