// The reader's choice of writer, and the hosts that it lets the page contact.
import * as z from 'zod/mini';
import { ProvisoError } from '../../core/errors.ts';
import { LIBRARY_VERSION, type WebModel } from '../../core/writing/hosting.ts';
import { isLoopback, serverAddress } from '../../core/writing/server-address.ts';
import { allowedHosts, allowHosts } from '../content-policy.ts';
import { readLocal, writeLocal } from '../web-storage.ts';
import { FIRST_LIBRARY_VERSION } from './model-storage.ts';

export type Choice =
  | { source: 'none' }
  | { source: 'server'; address: string; model: string }
  /** Until it is stored, this records consent to download it. */
  | { source: 'webllm'; model: WebModel; isStored: boolean };

export const NO_WRITER: Choice = { source: 'none' };

const webModel = z.looseObject({ id: z.string(), weights: z.string(), library: z.string() });
const storedChoice = z.union([
  z.object({ source: z.literal('server'), address: z.string(), model: z.string() }),
  z.object({
    source: z.literal('webllm'),
    model: z.custom<WebModel>((model) => z.safeParse(webModel, model).success),
    isStored: z.boolean(),
  }),
]);

const KEY = 'writer';
/** Hugging Face sends large files from changing hosts under these names. */
const HUB_HOSTS = ['https://*.huggingface.co', 'https://*.hf.co'];
const allowedAtLoad = allowedHosts();

/** The page sends questions and passages to no server but one on this machine. */
export function loopbackAddress(text: string): string {
  const address = serverAddress(text);
  // A content security policy cannot name an IPv6 address.
  if (isLoopback(address)) return address.replace('[::1]', 'localhost');
  throw new ProvisoError('usage', `${new URL(address).host} is not on this machine.`, 'Use localhost or 127.0.0.1.');
}

export function readChoice(): Choice {
  try {
    const choice = z.parse(storedChoice, JSON.parse(readLocal(KEY) ?? ''));
    return choice.source === 'server' ? { ...choice, address: loopbackAddress(choice.address) } : choice;
  } catch {
    return NO_WRITER;
  }
}

/** Whether the model was chosen under another WebLLM, whose library this one cannot run. */
export function isOutdated({ libraryVersion = FIRST_LIBRARY_VERSION }: Partial<WebModel>): boolean {
  return libraryVersion !== LIBRARY_VERSION;
}

export function originsOf({ weights, library }: WebModel): string[] {
  return [...new Set([weights, library].map((url) => new URL(url).origin))];
}

/** A stored model needs no host, so the page that runs it can reach none. */
export function hostsOf(choice: Choice): string[] {
  if (choice.source === 'none') return [];
  if (choice.source === 'server') return [new URL(choice.address).origin];
  // WebLLM never stores a library whose address holds "localhost".
  const isOnline = !choice.isStored || choice.model.library.includes('localhost');
  const origins = isOnline ? originsOf(choice.model).filter((origin) => origin !== location.origin) : [];
  // WebLLM fetches the WebAssembly of its tokenizer from a data URL.
  return ['data:', ...origins, ...(origins.includes('https://huggingface.co') ? HUB_HOSTS : [])];
}

/** Whether this page, as it was loaded, may contact the choice's hosts. */
export function isReachable(choice: Choice): boolean {
  return hostsOf(choice).every((host) => allowedAtLoad.includes(host));
}

/** Gives whether the page must be loaded again before it may contact the choice's hosts. */
export function saveChoice(choice: Choice): boolean {
  allowHosts(hostsOf(choice));
  writeLocal(KEY, choice.source === 'none' ? null : JSON.stringify(choice));
  return !isReachable(choice);
}
