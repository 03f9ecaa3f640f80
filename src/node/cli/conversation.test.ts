import { PassThrough } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { checkQuestion } from '../../core/answers/ask.ts';
import { blankAnswer } from '../../core/answers/types.ts';
import { converse } from './conversation.ts';

async function talk(lines: string[]) {
  const [stdin, stdout, stderr] = [new PassThrough().end(lines.join('\r\n')), new PassThrough(), new PassThrough()];
  for (const [name, stream] of Object.entries({ stdin, stdout, stderr })) {
    vi.spyOn(process, name as 'stdin', 'get').mockReturnValue(stream as never);
  }
  const asked: string[][] = [];
  const ask = async (question, { history }) => {
    checkQuestion(question);
    asked.push([...history, question]);
    return { ...blankAnswer(question, 'refused'), message: `Not ${question}` };
  };
  const status = await converse(ask);
  return { status, asked, output: `${stdout.read()}`, warnings: `${stderr.read() ?? ''}` };
}

afterEach(() => void vi.restoreAllMocks());

test('each question carries its thread, until /new starts another and /quit ends', async () => {
  expect(await talk(['A', '', 'B', '/new', 'C', '/quit', 'D'])).toEqual({
    status: 0,
    asked: [['A'], ['A', 'B'], ['C']],
    output: 'Not A\n\nNot B\n\nNot C\n\n',
    warnings: '',
  });
});

test('a question that fails is told, and left out of the thread', async () => {
  expect(await talk(['A', 'b'.repeat(2001), '/nwe', 'C'])).toMatchObject({
    status: 1,
    asked: [['A'], ['A', 'C']],
    warnings: expect.stringMatching(/2,000 characters.*\/new starts/s),
  });
});
