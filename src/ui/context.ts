import { createContext } from 'svelte';
import { fromStore } from 'svelte/store';
import type { Client } from '../browser/client-types.ts';
import { Conversation, type Surroundings } from './ask/conversation.svelte.ts';
import { Intake } from './library/intake.svelte.ts';
import { Pins } from './pins/pins.svelte.ts';
import { Preferences } from './settings/preferences.svelte.ts';
import { Messages } from './shell/messages.svelte.ts';
import { Reader } from './sources/reader.svelte.ts';
import { Threads } from './threads/threads.svelte.ts';
import { Writing } from './writer/writing.svelte.ts';

/** The state that views share. */
export interface Page extends Surroundings {
  conversation: Conversation;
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
  const shared = {
    client,
    engine,
    preferences,
    messages,
    writing,
    intake,
    threads,
    pins: new Pins(),
    reader: new Reader(),
  };
  return { ...shared, conversation: new Conversation(shared) };
}
