// What one tab carries over a reload. Session storage takes it at once, where the database might be too late.
import * as z from 'zod/mini';
import { readLocal, writeLocal } from '../../browser/web-storage.ts';
import { STRICTNESS_LEVELS } from '../../core/ranking/confidence.ts';

const texts = z.array(z.string());
const scope = z.object({ asOf: z.string(), categories: texts, files: texts });
const waitingQuestion = z.object({
  id: z.string(),
  threadId: z.string(),
  question: z.string(),
  askedAt: z.number(),
  scope: z.extend(z.partial(scope), { strictness: z.enum(STRICTNESS_LEVELS) }),
});
const unfinished = z.object({ draft: z.string(), scope, waiting: z.array(waitingQuestion) });

export type Scope = z.output<typeof scope>;
export type Unfinished = z.output<typeof unfinished>;

export function recallTab(): { threadId: string | null; unfinished?: Unfinished } {
  const threadId = readLocal('thread', 'sessionStorage');
  try {
    return { threadId, unfinished: z.parse(unfinished, JSON.parse(readLocal('unfinished', 'sessionStorage') ?? '')) };
  } catch {
    return { threadId };
  }
}

export function rememberTab(threadId: string, work?: Unfinished): void {
  writeLocal('thread', threadId, 'sessionStorage');
  writeLocal('unfinished', work ? JSON.stringify(work) : null, 'sessionStorage');
}
