import { createInterface } from 'node:readline';
import { toResult } from '../../core/answers/result.ts';
import { answerText, proseText } from '../../core/answers/text.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { describeFailure, toFailure } from '../../core/errors.ts';
import type { EarlierTurn } from '../../core/writing/prompt.ts';
import { reply, type Ask, type ToResult } from './reply.ts';
import { print, printJson, warn } from './terminal.ts';

const GUIDE = 'Type a question. /new starts another thread; /quit or Ctrl+D ends.';
const FAREWELL = /^\/?(quit|exit)$/i;

/** Answers each line of standard input as the next question of a thread. Gives the exit status. */
export async function converse(ask: Ask, asJson = false, resultOf?: ToResult): Promise<number> {
  const isTyped = process.stdin.isTTY;
  // The prompt is no result, so it goes to standard error.
  const lines = createInterface({ input: process.stdin, output: isTyped ? process.stderr : undefined });
  const ended = new AbortController();
  // The end of piped input comes while its questions are still waiting.
  if (isTyped) lines.once('close', () => ended.abort());
  let turns: EarlierTurn[] = [];
  let hasFailed = false;

  async function takeTurn(question: string): Promise<void> {
    try {
      const history = turns.map((turn) => turn.question);
      const answer = await reply(ask, question, { asJson, resultOf, history, turns, signal: ended.signal });
      turns = [...turns, { question, answer: proseText(answer) ?? answerText(answer) }];
      hasFailed ||= answer.status === 'failed';
    } catch (error) {
      if (ended.signal.aborted) return;
      const failure = toFailure(error);
      if (asJson) printJson(toResult({ ...blankAnswer(question, 'failed'), error: failure }));
      else warn(describeFailure(failure));
      hasFailed = true;
    }
    if (!asJson) print('');
  }

  if (isTyped) {
    warn(GUIDE);
    lines.prompt();
  }
  for await (const line of lines) {
    const typed = line.trim();
    if (FAREWELL.test(typed)) break;
    if (typed === '/new') turns = [];
    else if (/^\/\w*$/.test(typed)) warn(GUIDE);
    else if (typed) await takeTurn(typed);
    if (isTyped && !ended.signal.aborted) lines.prompt();
  }
  lines.close();
  // A pipe that its writer keeps open would keep the process alive after /quit.
  process.stdin.destroy();
  return hasFailed && !isTyped ? 1 : 0;
}
