import { blankAnswer } from '../../core/answers/types.ts';
import type { Thread, ThreadEdit, Turn } from '../client-types.ts';
import type { Store } from './store.ts';

export function turnId({ id, askedAt }: Turn): string {
  return id ?? String(askedAt);
}

/** An answer that an earlier release stored lacks the fields that were added since. */
function completed(thread: Thread): Thread {
  const turns = thread.turns.map(({ answer, ...turn }) => ({
    ...turn,
    answer: { ...blankAnswer(answer.question, answer.status), ...answer },
  }));
  return { ...thread, turns };
}

function edited(id: string, thread: Thread | undefined, edit: ThreadEdit): Thread | undefined {
  if (edit.type === 'add') {
    const byId = new Map([...edit.turns, ...(thread?.turns ?? [])].map((turn) => [turnId(turn), turn]));
    const turns = [...byId.values()].sort((a, b) => a.askedAt - b.askedAt);
    return { id, title: thread?.title ?? edit.title, updatedAt: turns.at(-1)?.askedAt ?? 0, turns };
  }
  if (!thread || edit.type === 'delete') return undefined;
  if (edit.type === 'rename') return { ...thread, title: edit.title };
  return { ...thread, turns: thread.turns.map((turn) => (turnId(turn) === turnId(edit.turn) ? edit.turn : turn)) };
}

export async function listThreads(store: Store): Promise<Thread[]> {
  return [...(await store.entries('threads')).values()].map(completed);
}

export async function getThread(store: Store, id: string): Promise<Thread | undefined> {
  const thread = await store.get('threads', id);
  return thread && completed(thread);
}

/** Gives the thread as it was before. */
export function editThread(store: Store, id: string, edit: ThreadEdit): Promise<Thread | undefined> {
  return store.change(async ({ get, write }) => {
    const before = await get('threads', id);
    write([['threads', id, edited(id, before, edit)]]);
    return before;
  });
}
