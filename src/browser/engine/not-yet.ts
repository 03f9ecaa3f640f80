import type { Answer } from '../../core/answers/types.ts';

const NOT_YET =
  'No answer yet: some documents are still being indexed, and could not be searched in full. Ask again when they are done.';
const MAY_BE_MISSING = 'Some documents were still being read. Send the question again when they are done.';

/** A library that lacks documents or vectors cannot know that a question is not covered. */
export function whileIndexing(answer: Answer): Answer {
  const { status, reason, help } = answer;
  if (status === 'answered' || status === 'failed' || reason === 'greeting') return answer;
  const isUnsure = 'unsure' in answer && answer.unsure;
  const deniesFlatly = status === 'refused' && reason !== 'unchecked' && !help && !isUnsure;
  return deniesFlatly ? { ...answer, message: NOT_YET } : { ...answer, notes: [...answer.notes, MAY_BE_MISSING] };
}
