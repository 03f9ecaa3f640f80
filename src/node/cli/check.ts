import { describeFailure } from '../../core/errors.ts';
import { dayOf, strictnessOf } from '../ask-options.ts';
import { runGate, type Reply, type Report } from '../gate/gate.ts';
import { hasExpectation, parseQuestions } from '../gate/questions.ts';
import { openCollection } from '../open.ts';
import { brokenPinsOf, pinsFault } from '../release/pins.ts';
import { readRelease } from '../release/release.ts';
import { sideBySide, wrap } from './columns.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';
import { readText } from './text-file.ts';

const INDENT = '  ';

function replyText({ answer, citations }: Reply): string {
  const files = [...new Set(citations.map(({ file }) => file))];
  return files.length ? `${answer}\n(${files.join(', ')})` : answer;
}

function printReport({ passed, failed, changed }: Report, isCompared: boolean): void {
  const width = Math.min(Math.max(process.stdout.columns || 100, 40), 140) - INDENT.length;
  const printIndented = (lines: string[]): void => print(`${lines.map((line) => line && INDENT + line).join('\n')}\n`);
  for (const verdict of failed) {
    print(`Failed, line ${verdict.line}: ${verdict.question}`, 'red');
    printIndented(wrap(`${verdict.problem}\n${replyText(verdict)}`, width));
  }
  for (const { line, question, before, after } of changed) {
    print(`Changed, line ${line}: ${question}`, 'bold');
    const column = (name: string, reply: Reply): string => `${name} (${reply.status})\n${replyText(reply)}`;
    printIndented(sideBySide(column('Before', before), column('After', after), width));
  }
  const counts = `${passed.length} passed, ${failed.length} failed${isCompared ? `, ${changed.length} changed` : ''}.`;
  print(counts, failed.length ? 'red' : 'green');
}

export const checkCommand: Command = {
  usage: ['check --docs PATH --questions FILE [--against OLD] [--json] [--as-of DATE] [--strictness LEVEL]'],
  summary: 'Ask your own questions before a release, and fail if an answer is not what it must be.',
  flags: {
    '--questions FILE': 'JSONL or CSV: each "question" with "mustSay", "mustNotSay", "mustCite" or "mustRefuse".',
    '--against OLD': "The earlier release's folder, file, pack or site. Lists the answers that changed.",
  },

  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      questions: { type: 'string' },
      against: { type: 'string' },
      json: { type: 'boolean' },
      'as-of': { type: 'string' },
      strictness: { type: 'string' },
    });
    noPositionals(positionals);
    const [docs, file] = [required(values.docs, '--docs'), required(values.questions, '--questions')];
    const oldDocs = values.against;
    const options = { asOf: dayOf(values['as-of']), strictness: strictnessOf(values.strictness) };
    const questions = parseQuestions(await readText(file), file, { needsExpectation: !oldDocs });
    const unjudged = questions.filter((question) => !hasExpectation(question));
    if (unjudged.length) {
      warn(
        `Only compared, for want of an expectation such as "mustSay": line ${unjudged.map(({ line }) => line).join(', ')}.`,
      );
    }

    const current = await readRelease(docs, warn, showProgress);
    const old = oldDocs ? await readRelease(oldDocs, (message) => warn(`Earlier release: ${message}`)) : undefined;
    const brokenPins = brokenPinsOf(current, old, warn);
    const reporting = { onProgress: showProgress, onWarning: warn };
    const release = await openCollection(current, reporting);
    const report = await runGate(release, questions, {
      ...options,
      against: old && (await openCollection(old, { ...reporting, models: release.models })),
      onProgress: (done, total) => showProgress('Checking', done, total),
    });
    if (values.json) printJson({ ...report, brokenPins });
    else printReport(report, old !== undefined);
    if (brokenPins.length) warn(describeFailure(pinsFault(brokenPins)));
    return report.failed.length || brokenPins.length ? 1 : 0;
  },
};
