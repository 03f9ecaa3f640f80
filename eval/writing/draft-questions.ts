import * as z from 'zod/mini';
import { chunkText } from '../../src/core/documents/chunks.ts';
import { countWords } from '../../src/core/documents/plain-text.ts';
import type { Chunk, Document } from '../../src/core/documents/types.ts';
import type { ChatModel } from '../../src/core/writing/chat.ts';
import { asData } from '../../src/core/writing/prompt.ts';
import { holdsPhrase } from '../phrases.ts';
import type { Question } from '../questions.ts';
import { askForObject, objectOf } from './ask-for-object.ts';

const INSTRUCTION = `Write one question that an employee might ask, and that the clause answers. Use everyday words. The question must make sense on its own.
Reply with JSON only. "question" is the question. "answer" is the few words of the clause that answer it, copied exactly.`;
const MIN_CLAUSE_WORDS = 6;
const TRIES_A_QUESTION = 3;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const draftSchema = z.object({ question: z.string().check(z.regex(/\?\s*$/)), answer: z.string() });

async function draftFrom(
  model: ChatModel,
  document: Document,
  chunk: Chunk,
): Promise<Omit<Question, 'id'> | undefined> {
  const own = document.clauses
    .slice(chunk.from, chunk.to)
    .filter(({ kind, plain }) => kind !== 'header' && countWords(plain) >= MIN_CLAUSE_WORDS);
  const clause = own.find(({ plain }) => /\d/.test(plain)) ?? own[0];
  if (!clause) return undefined;
  const text = { type: 'string', maxLength: 150 };
  const messages = [
    { role: 'system' as const, content: INSTRUCTION },
    {
      role: 'user' as const,
      content: `Policy: ${asData(chunkText(document, chunk).heading)}\nClause: ${asData(clause.plain)}`,
    },
  ];
  const request = { messages, maxTokens: 120, schema: objectOf({ question: text, answer: text }) };
  const drafted = await askForObject(model, request, draftSchema);
  if (!drafted) return undefined;
  const { question, answer } = drafted;
  const quote = document.text.slice(clause.start, clause.end);
  if (!/[\p{L}\d]/u.test(answer) || !holdsPhrase(quote, answer) || holdsPhrase(question, answer)) return undefined;
  return {
    kind: 'drafted',
    question: question.trim(),
    history: [],
    facts: [{ file: document.file, quote, says: [answer] }],
  };
}

/** Up to `count` model-labelled questions, spread over the documents. Each answer stands word for word in its clause. */
export async function* draftQuestions(
  documents: readonly Document[],
  model: ChatModel,
  count: number,
): AsyncGenerator<Question> {
  // In this order, any first few chunks are spread evenly.
  const spread = documents
    .flatMap((document) => document.chunks.map((chunk) => ({ document, chunk })))
    .map((place, at) => ({ ...place, order: ((at + 1) * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.order - b.order);
  const asked = new Set<string>();
  for (const { document, chunk } of spread.slice(0, TRIES_A_QUESTION * count)) {
    const drafted = await draftFrom(model, document, chunk);
    if (!drafted || asked.has(drafted.question)) continue;
    asked.add(drafted.question);
    yield { id: `drafted-${asked.size}`, ...drafted };
    if (asked.size === count) return;
  }
}
