// Files are read in a worker of their own, so that a slow or fatal one holds up no question and can be stopped.
import type { Call } from '../workers/protocol.ts';
import { serve } from '../workers/serve.ts';
import { readIncoming, type Outcome, type ReadRequest } from './reading.ts';

const methods = {
  async read(request: ReadRequest, { emit }: Call<Outcome>): Promise<void> {
    for await (const outcome of readIncoming(request)) emit(outcome);
  },
};

export type ReaderMethods = typeof methods;
serve(methods);
