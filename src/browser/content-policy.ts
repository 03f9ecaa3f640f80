import { ProvisoError } from '../core/errors.ts';
import { readLocal, writeLocal } from './web-storage.ts';

const HOSTS_KEY = 'allowed-hosts';
/** An origin, perhaps with a wildcard for its subdomains; or `data:`, which reaches no host. */
const SOURCE = /^(?:https?:\/\/(?:(?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::\d+)?|data:)$/i;

export function contentPolicy(hosts: readonly string[] = []): string {
  return [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self' blob:",
    ["connect-src 'self'", ...hosts].join(' '),
    "style-src 'self'",
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** The hosts, other than its own, that the page may contact when it is next loaded. */
export function allowedHosts(): string[] {
  return (readLocal(HOSTS_KEY) ?? '').split(' ').filter((host) => SOURCE.test(host));
}

/** A page's policy can only be narrowed, so this takes effect at the next load. */
export function allowHosts(hosts: readonly string[]): void {
  const stray = hosts.find((host) => !SOURCE.test(host));
  if (stray !== undefined) {
    throw new ProvisoError('usage', `"${stray}" is not a host.`, 'Write it like http://127.0.0.1:8080.');
  }
  if (writeLocal(HOSTS_KEY, hosts.join(' ') || null) || !hosts.length) return;
  throw new ProvisoError('storage', 'The browser would not save the choice.', 'Allow this site to store data.');
}

export function installContentPolicy(): void {
  const meta = document.createElement('meta');
  meta.httpEquiv = 'Content-Security-Policy';
  meta.content = contentPolicy(allowedHosts());
  document.head.append(meta);
}
