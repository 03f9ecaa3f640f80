import { existsSync } from 'node:fs';
import { checkQuestion } from '../../core/answers/ask.ts';
import { categoriesOf, dayOf, strictnessOf } from '../ask-options.ts';
import { readCollection } from '../collection.ts';
import { linkedResult } from '../lookup.ts';
import { openCollection } from '../open.ts';
import { askWithWriter, LLM_FLAGS, LLM_HELP, writerOf, type WriterAskOptions } from '../writer/writer.ts';
import { answerBatch, readBatch } from './batch.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { converse } from './conversation.ts';
import { reply, type Ask, type ToResult } from './reply.ts';
import { showProgress, warn } from './terminal.ts';

/** The shell turns `--docs *.md` into many paths. As part of the question, they would have it refused. */
function questionOf(words: readonly string[]): string | undefined {
  const isQuoted = words.length > 1 && words.some((word) => word.includes(' '));
  const path = words.find((word) => (isQuoted || /[./\\]\w/.test(word)) && existsSync(word));
  if (path)
    throw usageError(`${path} is a path, not a question. --docs takes one file or folder, and --batch one file.`);
  return words.length ? words.join(' ') : undefined;
}

export const askCommand: Command = {
  usage: [
    'ask [QUESTION] --docs PATH [--json] [--as-of DATE] [--strictness LEVEL] [--category NAME] [--llm URL] [--llm-model NAME]',
    'ask --docs PATH --batch FILE',
  ],
  summary: 'Quote the clause that answers, or say that none does. With no question, hold a conversation.',
  flags: {
    '--category NAME': 'Look only in this category. Repeat the flag for several.',
    '--batch FILE': 'Answer one {"id", "question", "history", "asOf"} a line. "-" reads standard input.',
    ...LLM_HELP,
  },

  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      json: { type: 'boolean' },
      batch: { type: 'string' },
      'as-of': { type: 'string' },
      strictness: { type: 'string' },
      category: { type: 'string', multiple: true },
      ...LLM_FLAGS,
    });
    const docs = required(values.docs, '--docs');
    const options: WriterAskOptions = { asOf: dayOf(values['as-of']), strictness: strictnessOf(values.strictness) };
    const writer = writerOf(values, warn);
    const question = questionOf(positionals);
    if (question !== undefined) {
      if (values.batch !== undefined) throw usageError('Give a question or --batch, not both.');
      checkQuestion(question);
    }
    const batch = values.batch === undefined ? undefined : await readBatch(values.batch);

    // Everything that can be mistyped is checked before the slow part.
    const collection = await readCollection(docs, warn, showProgress);
    options.categories = categoriesOf(values.category, collection.documents);
    const policies = await openCollection(collection, { onProgress: showProgress, onWarning: warn });
    const ask: Ask = (text, own) => askWithWriter(policies, writer, text, { ...options, ...own });
    const resultOf: ToResult = (answer) => linkedResult(answer, policies.settings);

    if (batch !== undefined) return answerBatch(ask, batch, resultOf);
    if (question === undefined) return converse(ask, values.json, resultOf);
    const answer = await reply(ask, question, { asJson: values.json, resultOf });
    return answer.status === 'failed' ? 1 : 0;
  },
};
