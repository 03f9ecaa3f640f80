export type ErrorCode = 'unreadable' | 'limit' | 'usage' | 'models' | 'storage' | 'cancelled' | 'unexpected';

/** An error as plain data, so that it can cross a worker boundary or be printed as JSON. */
export interface Failure {
  code: ErrorCode;
  message: string;
  remedy: string;
}

export class ProvisoError extends Error implements Failure {
  override readonly name = 'ProvisoError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly remedy: string,
  ) {
    super(message);
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof ProvisoError) return { code: error.code, message: error.message, remedy: error.remedy };
  const message = error instanceof Error ? error.message : String(error);
  return { code: 'unexpected', message, remedy: 'Try again, and report it if it keeps happening.' };
}

export function describeFailure({ message, remedy }: Failure): string {
  return `${message} ${remedy}`;
}

/** The part of AbortSignal that the core needs, which has neither DOM nor Node types. */
export interface Cancellation {
  readonly aborted: boolean;
}

export function throwIfCancelled(signal?: Cancellation): void {
  if (signal?.aborted) throw new ProvisoError('cancelled', 'Stopped.', 'Start again when you are ready.');
}
