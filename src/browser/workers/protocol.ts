import type { Failure } from '../../core/errors.ts';

export interface Call<Event = never> {
  signal: AbortSignal;
  /** Events arrive in order, and before the result. */
  emit(event: Event): void;
}

/** What a worker offers. Each method takes one input. */
export type Methods = Record<string, (input: never, call: Call<unknown>) => unknown>;

export type Request =
  { type: 'call'; id: number; method: string; input: unknown } | { type: 'abort'; id: number } | { type: 'ping' };

export type Reply =
  | { type: 'result' | 'event'; id: number; value: unknown }
  | { type: 'failure'; id: number; failure: Failure }
  | { type: 'pong' }
  /** The worker now holds the lock of its own name, and will until it dies. */
  | { type: 'locked' };
