// The server itself is slow, since a browser's own throttling does not reach all its workers.
import type { ServerResponse } from 'node:http';
import { contentTypeOf } from '../src/core/packs/site.ts';
import type { Fault } from '../tests/support/host.ts';

export const LINK = { megabits: 20, milliseconds: 40 };
const BYTES_A_MILLISECOND = (LINK.megabits * 1000) / 8;
const TICK_MILLISECONDS = 2;

/** One line that all responses share evenly. Each begins a round trip after its request, and none is compressed. */
export class SlowLink {
  sentBytes = 0;
  private readonly unsent = new Map<ServerResponse, Uint8Array>();
  private lastTick = 0;
  private timer?: NodeJS.Timeout;

  readonly serve: Fault = ({ url = '' }, response, bytes) => {
    if (!bytes) return false;
    setTimeout(() => {
      const type = contentTypeOf(url.replace(/\?.*/, '').replace(/\/$/, '/index.html'));
      response.writeHead(200, { 'content-type': type, 'content-length': bytes.length });
      this.unsent.set(response, bytes);
      if (this.timer) return;
      this.lastTick = performance.now();
      this.timer = setInterval(() => this.tick(), TICK_MILLISECONDS);
    }, LINK.milliseconds);
    return true;
  };

  private tick(): void {
    const now = performance.now();
    let allowance = (now - this.lastTick) * BYTES_A_MILLISECOND;
    this.lastTick = now;
    // The shortest first, so that what one does not use of its share goes to the others.
    const open = [...this.unsent].sort(([, a], [, b]) => a.length - b.length);
    for (const [at, [response, bytes]] of open.entries()) {
      const size = response.destroyed ? 0 : Math.min(bytes.length, Math.round(allowance / (open.length - at)));
      allowance -= size;
      this.sentBytes += size;
      if (response.destroyed || size === bytes.length) {
        this.unsent.delete(response);
        response.end(bytes.subarray(0, size));
      } else {
        this.unsent.set(response, bytes.subarray(size));
        response.write(bytes.subarray(0, size));
      }
    }
    if (this.unsent.size) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
