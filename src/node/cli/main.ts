#!/usr/bin/env node
import { describeFailure, toFailure } from '../../core/errors.ts';
import { packageVersion } from '../folders.ts';
import { askCommand } from './ask.ts';
import { auditCommand } from './audit.ts';
import { checkCommand } from './check.ts';
import { usageError, type Command } from './command.ts';
import { diffCommand } from './diff.ts';
import { commandHelp, programHelp } from './help.ts';
import { inspectCommand } from './inspect.ts';
import { mcpCommand } from './mcp.ts';
import { modelsCommand } from './models.ts';
import { publishCommand } from './publish.ts';
import { serveCommand } from './serve.ts';
import { print, stopWhenOutputCloses, warn } from './terminal.ts';

const COMMANDS = new Map<string, Command>([
  ['ask', askCommand],
  ['inspect', inspectCommand],
  ['diff', diffCommand],
  ['audit', auditCommand],
  ['check', checkCommand],
  ['publish', publishCommand],
  ['serve', serveCommand],
  ['mcp', mcpCommand],
  ['models', modelsCommand],
]);

function commandNamed(name: string | undefined): Command {
  const command = COMMANDS.get(name ?? '');
  if (!command) throw usageError(name ? `There is no command named "${name}".` : 'No command was given.');
  return command;
}

const isHelpFlag = (arg?: string): boolean => arg === '--help' || arg === '-h';

async function main([name, ...args]: string[]): Promise<number> {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (name === '--version' || name === '-v') print(packageVersion());
  else if (name === 'help' || isHelpFlag(name)) {
    print(args[0] ? commandHelp(commandNamed(args[0])) : programHelp(COMMANDS.values()));
  } else if (flags.some(isHelpFlag)) print(commandHelp(commandNamed(name)));
  else return commandNamed(name).run(args);
  return 0;
}

stopWhenOutputCloses();
try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const failure = toFailure(error);
  warn(describeFailure(failure));
  process.exitCode = failure.code === 'usage' ? 2 : 1;
}
