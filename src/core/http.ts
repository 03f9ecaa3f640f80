// What the page's downloads and Node's must agree on.

/** The part of a response that is needed here, since the core has neither DOM nor Node types. */
interface Reply {
  status: number;
  headers: { get(name: string): string | null };
}

const USUAL_WAIT_SECONDS = 2;
/** Nobody watches a still progress bar for longer. */
const LONGEST_WAIT_SECONDS = 60;

/** The server asked for a pause, so the connection is not to blame. */
export class ServerBusy extends Error {
  readonly seconds: number;

  constructor({ status, headers }: Reply) {
    super(`the server is busy (${status})`);
    const asked = headers.get('retry-after') ?? '';
    // A date is set against the server's own clock, which this machine's may not match.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    const seconds = /^\d+$/.test(asked) ? Number(asked) : Math.ceil((Date.parse(asked) - now) / 1000);
    this.seconds = Number.isNaN(seconds) ? USUAL_WAIT_SECONDS : Math.max(0, seconds);
  }

  get isWorthWaitingFor(): boolean {
    return this.seconds <= LONGEST_WAIT_SECONDS;
  }

  get remedy(): string {
    return `Try again in ${this.isWorthWaitingFor ? 'a minute' : `${Math.ceil(this.seconds / 60)} minutes`}.`;
  }
}

export function faultOf(reply: Reply): Error {
  return [429, 503].includes(reply.status) ? new ServerBusy(reply) : new Error(`the server answered ${reply.status}`);
}

/** Whether a reply to a request for the bytes from `offset` on is of no use. A compressed range counts other bytes. */
export function cannotResume({ status, headers }: Reply, offset: number): boolean {
  if (status !== 206) return status === 416;
  const start = /\d+/.exec(headers.get('content-range') ?? '')?.[0] ?? offset;
  return Number(start) !== offset || (headers.get('content-encoding') ?? 'identity') !== 'identity';
}
