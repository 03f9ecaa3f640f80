import { describeFailure, toFailure } from '../../core/errors.ts';
import { askCommand } from './ask.ts';
import { usageError, type Command } from './command.ts';
import { inspectCommand } from './inspect.ts';
import { print, warn } from './terminal.ts';

const COMMANDS = new Map<string, Command>([
  ['ask', askCommand],
  ['inspect', inspectCommand],
]);

function help(): string {
  const entries = [...COMMANDS.values()].map(({ usage, summary }) =>
    [...usage.map((form) => `proviso ${form}`), `    ${summary}`].join('\n'),
  );
  return entries.join('\n\n');
}

async function main([name, ...args]: string[]): Promise<number> {
  if ([name, ...args].includes('--help')) {
    print(help());
    return 0;
  }
  const command = COMMANDS.get(name ?? '');
  if (!command) throw usageError(name ? `There is no command named "${name}".` : 'No command was given.');
  return command.run(args);
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const failure = toFailure(error);
  warn(describeFailure(failure));
  process.exitCode = failure.code === 'usage' ? 2 : 1;
}
