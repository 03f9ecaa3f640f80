import { parseArgs, type ParseArgsConfig } from 'node:util';
import { ProvisoError } from '../../core/errors.ts';

export interface Command {
  /** Each form of the command, without the program's name. */
  usage: string[];
  summary: string;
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
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw usageError(`${(error as Error).message.split('. ')[0]}.`);
  }
}

export function required(value: string | undefined, name: string): string {
  if (!value) throw usageError(`${name} is missing.`);
  return value;
}
