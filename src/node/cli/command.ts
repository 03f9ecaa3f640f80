import { parseArgs, type ParseArgsConfig } from 'node:util';
import { ProvisoError } from '../../core/errors.ts';

export interface Command {
  /** Each form of the command, without the program's name. */
  usage: string[];
  summary: string;
  /** What each of its own flags does, by the flag as `usage` writes it. */
  flags?: Record<string, string>;
  /** Gives the exit status. */
  run(args: string[]): Promise<number>;
}

export function usageError(problem: string): ProvisoError {
  return new ProvisoError('usage', problem, 'Run "proviso --help" for the commands and their flags.');
}

type Flags = NonNullable<ParseArgsConfig['options']>;

export function parseFlags<const Options extends Flags>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true; tokens: true }>> {
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true, tokens: true });
  } catch (error) {
    throw usageError(`${(error as Error).message.split(/\.\s/)[0]}.`);
  }
  // Otherwise the last would win unnoticed, and `--docs a --docs b` would refuse what `a` answers.
  const names = parsed.tokens.flatMap((token) => (token.kind === 'option' ? [String(token.name)] : []));
  const repeated = names.find((name, at) => names.indexOf(name) < at && !options[name]?.multiple);
  if (repeated) throw usageError(`--${repeated} can be given only once.`);
  return parsed;
}

export function required(value: string | undefined, name: string): string {
  if (!value) throw usageError(`${name} is missing.`);
  return value;
}

export function noPositionals([stray]: readonly string[]): void {
  if (stray !== undefined) throw usageError(`"${stray}" does not belong to any flag.`);
}
