// What the writer needs of the web platform. Browsers and Node both have it, but the core sees the types of neither.
import type { Cancellation } from '../errors.ts';

export interface StopSignal extends Cancellation {
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface Reply {
  ok: boolean;
  status: number;
  headers: { get(name: string): string | null };
  body: { getReader(): { read(): Promise<{ value?: Uint8Array }> } } | null;
  text(): Promise<string>;
}

interface Web {
  /** Only a page has one. */
  location?: { origin: string };
  fetch(url: string, init: object): Promise<Reply>;
  clearTimeout(timer: unknown): void;
  AbortController: new () => { signal: StopSignal; abort(): void };
  TextDecoder: new () => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };
  URL: new (
    url: string,
    base?: string,
  ) => Record<'protocol' | 'hostname' | 'origin' | 'pathname' | 'href' | 'username', string>;
}

export const web = globalThis as unknown as Web;
