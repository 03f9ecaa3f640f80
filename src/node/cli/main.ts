#!/usr/bin/env node
import { describeFailure, toFailure } from '../../core/errors.ts';
import { packageVersion } from '../folders.ts';
import { askCommand } from './ask.ts';
import { auditCommand } from './audit.ts';
import { checkCommand } from './check.ts';
import { SEE_HELP, usageError, type Command } from './command.ts';
import { diffCommand } from './diff.ts';
import { fillCommand } from './fill.ts';
import { commandHelp, forms, programHelp } from './help.ts';
import { inspectCommand } from './inspect.ts';
import { mcpCommand } from './mcp.ts';
import { modelsCommand } from './models.ts';
import { publishCommand } from './publish.ts';
import { serveCommand } from './serve.ts';
import { print, stopWhenOutputCloses, warn } from './terminal.ts';

const COMMANDS = new Map<string, Command>([
  ['ask', askCommand],
  ['fill', fillCommand],
  ['inspect', inspectCommand],
  ['diff', diffCommand],
  ['audit', auditCommand],
  ['check', checkCommand],
  ['publish', publishCommand],
  ['serve', serveCommand],
  ['mcp', mcpCommand],
  ['models', modelsCommand],
]);

function commandNamed(name = ''): Command {
  const command = COMMANDS.get(name);
  if (command) return command;
  const problem = name && !name.startsWith('-') ? `There is no command named "${name}".` : 'No command was given.';
  throw usageError(`${problem} Begin with one of: ${[...COMMANDS.keys()].join(', ')}.`);
}

const isHelp = (arg?: string): boolean => arg === '--help' || arg === '-h';

async function main([name, ...args]: string[]): Promise<number> {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (/^(--version|version|-v)$/i.test(name ?? '')) print(packageVersion());
  else if (name === 'help' || isHelp(name)) {
    const topic = args.find((arg) => !isHelp(arg));
    print(topic ? commandHelp(commandNamed(topic)) : programHelp(COMMANDS.values()));
  } else if (flags.some(isHelp)) print(commandHelp(commandNamed(name)));
  else return commandNamed(name).run(args);
  return 0;
}

stopWhenOutputCloses();
const args = process.argv.slice(2);
try {
  process.exitCode = await main(args);
} catch (error) {
  const failure = toFailure(error);
  const command = failure.remedy === SEE_HELP ? COMMANDS.get(args[0] ?? '') : undefined;
  warn(command ? `${failure.message} Usage:\n${forms(command)}` : describeFailure(failure));
  process.exitCode = failure.code === 'usage' ? 2 : 1;
}
