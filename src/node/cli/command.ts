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

/** The remedy of wrong usage, until the command is known and its forms can be shown. */
export const SEE_HELP = 'Run "proviso --help" for the commands and their flags.';

export function usageError(problem: string): ProvisoError {
  return new ProvisoError('usage', problem, SEE_HELP);
}

/** `npm run cli ask --docs x` hands the flag to npm, which passes it on only as a variable. */
export function wasTakenByNpm(name: string): boolean {
  const { npm_command = '', [`npm_config_${name.replaceAll('-', '_')}`]: value } = process.env;
  return /^(run|start)/.test(npm_command) && value !== undefined;
}

function inOurWords({ message }: Error): string {
  const [, flag] = /^Option '(--[\w-]+).*' argument (?:missing|is ambiguous)/.exec(message) ?? [];
  return flag ? `${flag} needs a value.` : `${message.split(/\.\s/)[0]}.`;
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
    throw usageError(inOurWords(error as Error));
  }
  const given = parsed.tokens.flatMap((token) => (token.kind === 'option' ? [token] : []));
  const names = given.map(({ name }) => String(name));
  // An unset shell variable gives this.
  const empty = given.find(({ value }) => value === '');
  if (empty) throw usageError(`--${String(empty.name)} needs a value.`);
  // Otherwise the last would win unnoticed, and `--docs a --docs b` would refuse what `a` answers.
  const repeated = names.find((name, at) => names.indexOf(name) < at && !options[name]?.multiple);
  if (repeated) throw usageError(`--${repeated} can be given only once.`);
  const taken = Object.keys(options).find(
    (name) => options[name]?.type === 'string' && !names.includes(name) && wasTakenByNpm(name),
  );
  if (taken) throw new ProvisoError('usage', `npm kept --${taken} for itself.`, 'Put -- before the flags.');
  return parsed;
}

export function required(value: string | undefined, name: string): string {
  if (!value) throw usageError(`${name} is missing.`);
  return value;
}

export function noPositionals([stray]: readonly string[]): void {
  if (stray !== undefined) throw usageError(`"${stray}" does not belong to any flag.`);
}
