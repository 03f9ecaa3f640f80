// The step that writes: prompt the model, and let through each sentence that passes the checks.
import type { Answer, Prose } from '../answers/types.ts';
import type { Embedder } from '../models/types.ts';
import { toFailure } from '../errors.ts';
import { impatiently, replyTo } from './chat.ts';
import type { Writer, WritingOptions } from './options.ts';
import { briefOf, buildPrompt, type Brief, type Prompt } from './prompt.ts';
import { screen } from './screen.ts';
import { claimsOf, withCitations } from './sentences.ts';

export type Written = Pick<Prose, 'sentences' | 'withheld' | 'budget'>;

async function* stream(
  { request, passages, budget }: Prompt,
  brief: Brief,
  writer: Writer,
  options: WritingOptions,
): AsyncGenerator<Written> {
  let written: Written = { sentences: [], withheld: [], budget };
  yield written;
  const claims = claimsOf(replyTo(writer.model, request, options));
  const embedder: Embedder = { embed: (text) => impatiently(writer.embedder.embed(text), options) };
  for await (const { flaw, text, sources } of screen(claims, { ...brief, passages }, embedder)) {
    written = flaw
      ? { ...written, withheld: [...written.withheld, flaw] }
      : { ...written, sentences: [...written.sentences, { text: withCitations({ text, sources }), sources }] };
    yield written;
  }
}

/** All that has been written so far, each time that it grows. */
export async function* compose(
  answer: Answer,
  windowTokens: number,
  writer: Writer,
  options: WritingOptions,
): AsyncGenerator<Written> {
  const brief = briefOf(answer, options.turns);
  const prompt = buildPrompt(brief, windowTokens);
  let written: Written | undefined;
  try {
    for await (written of stream(prompt, brief, writer, options)) yield written;
  } catch (error) {
    // The window was smaller than was thought. Half as much may still fit.
    if (toFailure(error).code !== 'limit' || written?.sentences.length) throw error;
    yield* stream(buildPrompt(brief, windowTokens, Math.floor(prompt.budget.tokens / 2)), brief, writer, options);
  }
}
