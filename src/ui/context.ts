import { createContext } from 'svelte';
import { fromStore } from 'svelte/store';
import type { Client, EngineState } from '../browser/client-types.ts';
import { Conversation } from './ask/conversation.svelte.ts';
import { Intake } from './library/intake.svelte.ts';
import { Preferences } from './settings/preferences.svelte.ts';
import { Messages } from './shell/messages.svelte.ts';
import { Reader } from './sources/reader.svelte.ts';
import { Threads } from './threads/threads.svelte.ts';
import { Writing } from './writer/writing.svelte.ts';

export interface Engine {
  readonly current: EngineState;
}

/** The state that views share. */
export interface Page {
  client: Client;
  engine: Engine;
  preferences: Preferences;
  messages: Messages;
  threads: Threads;
  conversation: Conversation;
  intake: Intake;
  reader: Reader;
  writing: Writing;
}

export const [getPage, setPage] = createContext<Page>();

export function createPage(client: Client): Page {
  const engine = fromStore(client);
  const preferences = new Preferences();
  const { strictness } = preferences;
  const usual = strictness.fallback;
  client.subscribe(({ publisher }) => (strictness.fallback = publisher.strictness ?? usual));
  const messages = new Messages();
  const writing = new Writing(client, messages);
  const intake = new Intake({ client, engine, messages });
  const threads = new Threads(client, preferences.threads);
  const shared = { client, engine, preferences, messages, writing, intake, threads, reader: new Reader() };
  return { ...shared, conversation: new Conversation(shared) };
}
