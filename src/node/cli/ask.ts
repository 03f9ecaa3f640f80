import { checkQuestion } from '../../core/answers/ask.ts';
import { STRICTNESS_LEVELS, type Strictness } from '../../core/answers/grade.ts';
import type { AskOptions } from '../../core/answers/options.ts';
import { toResult } from '../../core/answers/result.ts';
import { answerWithSources } from '../../core/answers/text.ts';
import { readDate } from '../../core/documents/dates.ts';
import { open } from '../open.ts';
import { answerLine, readBatch } from './batch.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';

function strictnessOf(name?: string): Strictness | undefined {
  const level = STRICTNESS_LEVELS.find((known) => known === name);
  if (name !== undefined && !level) throw usageError(`--strictness must be one of ${STRICTNESS_LEVELS.join(', ')}.`);
  return level;
}

function dayOf(text?: string): string | undefined {
  if (text !== undefined && readDate(text)[0] !== text) throw usageError('--as-of must be a date, written YYYY-MM-DD.');
  return text;
}

export const askCommand: Command = {
  usage: [
    'ask QUESTION --docs PATH [--json] [--as-of DATE] [--strictness LEVEL] [--category NAME]',
    'ask --docs PATH --batch FILE',
  ],
  summary: 'Quote the clause that answers, or say that none does.',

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
    const options: AskOptions = {
      asOf: dayOf(values['as-of']),
      strictness: strictnessOf(values.strictness),
      categories: values.category,
    };
    const question = positionals.join(' ');
    if (values.batch && question) throw usageError('Give a question or --batch, not both.');
    const lines = values.batch ? await readBatch(values.batch) : undefined;
    if (!lines) checkQuestion(question);
    const policies = await open(docs, { onProgress: showProgress, onWarning: warn });

    if (lines) {
      for (const [index, line] of lines.entries())
        if (line.trim()) printJson(await answerLine(policies, line, index + 1, options));
      return 0;
    }
    const answer = await policies.ask(question, options);
    if (values.json) printJson(toResult(answer));
    else print(answerWithSources(answer));
    return answer.status === 'failed' ? 1 : 0;
  },
};
