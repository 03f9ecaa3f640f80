import { checkQuestion } from '../../core/answers/ask.ts';
import type { AskOptions } from '../../core/answers/options.ts';
import { categoriesOf, dayOf, strictnessOf } from '../ask-options.ts';
import { readCollection } from '../collection.ts';
import { openCollection } from '../open.ts';
import { answerBatch } from './batch.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { converse } from './conversation.ts';
import { printAnswer } from './print-answer.ts';
import { showProgress, warn } from './terminal.ts';
import { readText } from './text-file.ts';

export const askCommand: Command = {
  usage: [
    'ask [QUESTION] --docs PATH [--json] [--as-of DATE] [--strictness LEVEL] [--category NAME]',
    'ask --docs PATH --batch FILE',
  ],
  summary: 'Quote the clause that answers, or say that none does. With no question, hold a conversation.',
  flags: {
    '--category NAME': 'Look only in this category. Repeat the flag for several.',
    '--batch FILE': 'Answer one {"id", "question", "history"} a line, as JSON lines. "-" reads standard input.',
  },

  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      json: { type: 'boolean' },
      batch: { type: 'string' },
      'as-of': { type: 'string' },
      strictness: { type: 'string' },
      category: { type: 'string', multiple: true },
    });
    const docs = required(values.docs, '--docs');
    const options: AskOptions = { asOf: dayOf(values['as-of']), strictness: strictnessOf(values.strictness) };
    const question = positionals.length ? positionals.join(' ') : undefined;
    if (question !== undefined) {
      if (values.batch !== undefined) throw usageError('Give a question or --batch, not both.');
      checkQuestion(question);
    }
    const batch = values.batch === undefined ? undefined : await readText(required(values.batch, 'The batch file'));

    // Everything that can be mistyped is checked before the slow part.
    const collection = await readCollection(docs, warn);
    options.categories = categoriesOf(values.category, collection.documents);
    const policies = await openCollection(collection, { onProgress: showProgress, onWarning: warn });

    if (batch !== undefined) {
      await answerBatch(policies, batch, options);
      return 0;
    }
    if (question === undefined) return converse(policies, options, values.json);
    const answer = await policies.ask(question, options);
    printAnswer(answer, values.json);
    return answer.status === 'failed' ? 1 : 0;
  },
};
