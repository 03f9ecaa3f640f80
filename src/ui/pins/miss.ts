import { answerWithSources } from '../../core/answers/text.ts';
import type { Answer } from '../../core/answers/types.ts';
import type { Miss } from '../../core/pins/misses.ts';
import { contactLinks } from '../answer/contact-links.ts';

/** Mail programs drop or cut a longer link. */
const MAX_LINK_CHARACTERS = 2000;

/**
 * What can be reported of the last of a thread's answers. Nothing can once the thread has disclosed something: the
 * `help` address is not confidential, and a later question may be about the same thing.
 */
export function kindsOfMiss(thread: readonly Answer[]): Miss['kind'][] {
  const answer = thread.at(-1);
  if (!answer?.parts.length || thread.some(({ help }) => help)) return [];
  const kinds = { answered: ['wrong'], partial: ['unanswered', 'wrong'], refused: ['unanswered'], failed: [] } as const;
  return [...kinds[answer.status]];
}

/** The one part that went unanswered, or else the whole message. */
export function missedQuestion({ question, parts }: Answer): string {
  const [missed, another] = parts.filter(({ excerpts }) => !excerpts.length);
  return parts.length > 1 && missed && !another ? missed.question : question;
}

export function missOf(kind: Miss['kind'], answer: Answer): Miss {
  const question = kind === 'unanswered' ? missedQuestion(answer) : answer.question;
  return { kind, question, shown: answerWithSources({ ...answer, notes: [] }) };
}

/** A link that opens a draft in the user's mail program, if `help` names an address and the message fits in one. */
export function mailLink(help: string | null, subject: string, message: string): string | undefined {
  const address = contactLinks(help ?? '').find(({ href }) => href?.startsWith('mailto:'))?.href;
  // Half of a surrogate pair cannot be escaped.
  const body = message.replace(/\p{Cs}/gu, '').replace(/\r?\n/g, '\r\n');
  const link = address && `${address}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
  return link && link.length <= MAX_LINK_CHARACTERS ? link : undefined;
}
