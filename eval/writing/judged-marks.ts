// The figures that need a language model as their judge. Each shown sentence counts as one statement.
import * as z from 'zod/mini';
import { withoutCitations } from '../../src/core/answers/text.ts';
import type { Embedder } from '../../src/core/models/types.ts';
import { dot } from '../../src/core/models/vectors.ts';
import type { ChatModel } from '../../src/core/writing/chat.ts';
import { asData } from '../../src/core/writing/prompt.ts';
import { holdsPhrase } from '../phrases.ts';
import { askForObject, objectOf } from './ask-for-object.ts';
import type { ProseMarks } from './prose-marks.ts';
import type { WrittenAnswer } from './written-answers.ts';

const GUESSED_QUESTIONS = 3;
const judgementSchema = z.partial(z.object({ follows: z.string(), questions: z.array(z.string()) }));

async function consult(
  judge: ChatModel,
  instruction: string,
  material: string,
  properties: object,
): Promise<z.output<typeof judgementSchema>> {
  const messages = [
    { role: 'system' as const, content: instruction },
    { role: 'user' as const, content: material },
  ];
  return (await askForObject(judge, { messages, maxTokens: 150, schema: objectOf(properties) }, judgementSchema)) ?? {};
}

/** Undefined when the judge's reply cannot be read. */
async function follows(judge: ChatModel, statement: string, text: string): Promise<boolean | undefined> {
  const { follows: verdict } = await consult(
    judge,
    'Does the statement follow from the text alone? Reply with JSON only, whose "follows" is "yes" or "no".',
    `<text>\n${asData(text)}\n</text>\n\nStatement: ${asData(statement)}`,
    { follows: { type: 'string', enum: ['yes', 'no'] } },
  );
  return verdict === 'yes' ? true : verdict === 'no' ? false : undefined;
}

/** How near the question is to those that the judge guesses from the answer alone. */
async function relevancy(judge: ChatModel, embedder: Embedder, question: string, prose: string): Promise<number[]> {
  const { questions: guesses = [] } = await consult(
    judge,
    'Write three questions to which the text is the answer. Reply with JSON only, whose "questions" lists them.',
    `<text>\n${asData(prose)}\n</text>`,
    {
      questions: {
        type: 'array',
        items: { type: 'string', maxLength: 150 },
        minItems: GUESSED_QUESTIONS,
        maxItems: GUESSED_QUESTIONS,
      },
    },
  );
  const asked = await embedder.embed(question);
  let sum = 0;
  for (const guess of guesses) sum += Math.min(1, Math.max(0, dot(asked, await embedder.embed(guess))));
  return guesses.length ? [sum / guesses.length] : [];
}

const shareOf = (flags: readonly unknown[]): number => flags.filter(Boolean).length / flags.length;

export async function judgeProse(
  { question, result }: WrittenAnswer,
  judge: ChatModel,
  embedder: Embedder,
): Promise<ProseMarks> {
  if (!result.prose || !result.writing) return {};
  const prose = withoutCitations(result.prose);
  const evidence = result.writing.sources.map(({ text }) => text).join('\n');
  const reference = question.facts
    .map(({ quote }) => result.passages.find(({ text }) => holdsPhrase(text, quote))?.text ?? quote)
    .join('\n');

  const faithful: (boolean | undefined)[] = [];
  const correct: (boolean | undefined)[] = [];
  const covered: (boolean | undefined)[] = [];
  for (const { text } of result.writing.sentences) {
    faithful.push(await follows(judge, withoutCitations(text), evidence));
    correct.push(reference ? await follows(judge, withoutCitations(text), reference) : false);
  }
  for (const { quote } of question.facts) covered.push(await follows(judge, quote, prose));
  const answerRelevancy = await relevancy(judge, embedder, [...question.history, question.question].join(' '), prose);
  if ([...faithful, ...correct, ...covered].includes(undefined)) return { answerRelevancy, unjudged: [1] };

  const [precision, recall] = [shareOf(correct), covered.length ? shareOf(covered) : 0];
  return {
    faithfulness: [shareOf(faithful)],
    answerRelevancy,
    answerCorrectness: [precision && recall ? (2 * precision * recall) / (precision + recall) : 0],
    // True to what was retrieved, and yet no part of the right answer.
    noiseSensitivity: [shareOf(faithful.map((isFaithful, at) => isFaithful && !correct[at]))],
    unjudged: [0],
  };
}
