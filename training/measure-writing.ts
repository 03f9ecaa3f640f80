// Has a language model write answers to the held-out blind questions, and scores them by their labels.
// Its replies are saved with their quotes, so without --llm this scores them again, with the present checks.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { estimate } from '../eval/summary.ts';
import { ask } from '../src/core/answers/ask.ts';
import { citedExcerpts, excerptText } from '../src/core/answers/text.ts';
import type { Answer } from '../src/core/answers/types.ts';
import { countWords } from '../src/core/documents/plain-text.ts';
import { hashOf } from '../src/core/hash.ts';
import { replyTo, type ChatModel, type ReplyText } from '../src/core/writing/chat.ts';
import { verdictOf } from '../src/core/writing/checks/verdict.ts';
import { WINDOW_TOKENS } from '../src/core/writing/hosting.ts';
import { briefOf, buildPrompt, type Brief } from '../src/core/writing/prompt.ts';
import { screen } from '../src/core/writing/screen.ts';
import { claimsOf } from '../src/core/writing/sentences.ts';
import type { Vetted } from '../src/core/writing/vet.ts';
import { needsWriter } from '../src/core/writing/write.ts';
import { writerOf } from '../src/node/writer/writer.ts';
import { blindCollections } from './blind.ts';
import { DATA, flags, libraryOf, readJsonLines, trainingModels, writeWork } from './workbench.ts';

interface Saved {
  context: string;
  answer: Answer;
  reply: ReplyText;
}

const SAVED = join(import.meta.dirname, 'work', 'replies.jsonl');
/** A server writes several replies in little more time than one. */
const REPLIES_AT_ONCE = 4;
const PATIENCE = { silenceMilliseconds: 300_000 };
const models = await trainingModels();
const saved = existsSync(SAVED) ? readJsonLines<Saved>(SAVED) : [];
const briefFor = (answer: Answer, context: string): Brief => briefOf(answer, context ? [{ question: context }] : []);

async function* unwritten(): AsyncGenerator<Omit<Saved, 'reply'>> {
  for (const { documents, questions } of await blindCollections('held-out')) {
    const library = await libraryOf(documents, models.embedder);
    for (const { text, context } of questions) {
      if (saved.some((one) => one.answer.question === text && one.context === context)) continue;
      const answer = await ask(library, models, text, { history: context ? [context] : [], withEvidence: true });
      if (answer.status !== 'refused') yield { context, answer };
    }
  }
}

async function addReplies(model: ChatModel, answers: ReturnType<typeof unwritten>): Promise<void> {
  for await (const { context, answer } of answers) {
    let reply: ReplyText = { text: '' };
    if (needsWriter(answer))
      for await (reply of replyTo(model, buildPrompt(briefFor(answer, context), WINDOW_TOKENS).request, PATIENCE));
    saved.push({ context, answer, reply });
    writeWork(
      'replies.jsonl',
      saved.map((one) => JSON.stringify(one)),
    );
  }
}

async function sentencesOf({ context, answer, reply }: Saved): Promise<Vetted[]> {
  const claims = claimsOf(Readable.from([reply]));
  const sentences: Vetted[] = [];
  for await (const one of screen(claims, briefFor(answer, context), models.embedder)) sentences.push(one);
  return sentences;
}

const writer = writerOf(flags, console.warn);
const answers = unwritten();
if (writer) await Promise.all(Array.from({ length: REPLIES_AT_ONCE }, () => addReplies(writer, answers)));

const labelLines = readFileSync(join(DATA, 'written-labels.txt'), 'utf8').trim().split('\n');
const labels = new Map(labelLines.map((line) => line.split(' ') as [string, string]));
const marks: Record<string, number[]> = {};
const mark = (figure: string, holds: boolean): void => void (marks[figure] ??= []).push(Number(holds));
const isFaulty = (label?: string): boolean => label === 'wrong' || label === 'incomplete';
const toRead: string[] = [];
for (const one of saved) {
  const { question, passages } = briefFor(one.answer, one.context);
  const sentences = (await sentencesOf(one)).map(({ text, flaw, original }) => {
    const key = hashOf(`${question} ${text}`).slice(0, 7);
    return { key, text, flaw, label: labels.get(key), isPolicys: original !== undefined };
  });
  const shown = sentences.filter(({ flaw }) => !flaw).map(({ label }) => label);
  mark('answers with prose', shown.length > 0);
  if (shown.length) {
    const prose = sentences.flatMap(({ flaw, text }) => (flaw ? [] : [text])).join(' ');
    const quoted = citedExcerpts(one.answer).map(excerptText).join(' ');
    mark('prose that is at most half as long as the quotes', 2 * countWords(prose) <= countWords(quoted));
    mark(
      'prose with a yes or no',
      sentences.some(({ flaw, text }) => !flaw && verdictOf(text).verdict),
    );
    mark('prose that is wrong or drops a condition', shown.some(isFaulty));
    mark('prose that is true but beside the point', !shown.some(isFaulty) && !shown.includes('right'));
  }
  for (const { label, flaw, isPolicys } of sentences) {
    if (!flaw) mark('shown sentences in the policy’s own words', isPolicys);
    mark('sentences with no label', !label);
    if (label) mark(`${isFaulty(label) ? 'faulty' : label} sentences withheld`, Boolean(flaw));
  }
  const quotes = passages.map(({ number, excerpt }) => `[${number}] ${excerptText(excerpt)}`);
  toRead.push(JSON.stringify({ context: one.context, question, quotes, sentences }));
}
console.table(Object.fromEntries(Object.entries(marks).map(([figure, all]) => [figure, estimate(all)])));
writeWork('written.jsonl', toRead);
