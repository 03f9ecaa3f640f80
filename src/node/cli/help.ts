import { wrap } from './columns.ts';
import type { Command } from './command.ts';

/** Flags that mean the same in every command. */
const SHARED_FLAGS = {
  '--docs PATH': 'The policies: a folder, a file, a zip archive, a pack or a published site.',
  '--json': 'Print the result as JSON.',
  '--as-of DATE': 'Use the versions in force on that day, written YYYY-MM-DD. The default is today.',
  '--strictness LEVEL': 'How sure it must be to answer: lenient, balanced (the default) or strict.',
};

const VARIABLES = {
  PROVISO_MODELS: 'The folder of the models. With them there, no network is used.',
  PROVISO_CACHE: "Where downloads, models and vectors are kept. The default is the user's cache folder.",
  PROVISO_THREADS: 'How many threads the models may use.',
  HF_ENDPOINT: 'A mirror of huggingface.co to download the models from.',
  NO_COLOR: 'Print no colour.',
};

function table(rows: [name: string, meaning: string][]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, meaning]) => `  ${name.padEnd(width)}  ${meaning}`).join('\n');
}

const FORM_WIDTH = 88;

export function forms({ usage }: Command): string {
  // A line never breaks inside brackets.
  const lines = (form: string): string[] => wrap(form.replace(/ (?=[^[]*\])/g, '\0'), FORM_WIDTH);
  return usage.map((form) => `  proviso ${lines(form).join('\n          ').replaceAll('\0', ' ')}`).join('\n');
}

export function programHelp(commands: Iterable<Command>): string {
  return [
    'Proviso answers questions about your policies, on this machine.',
    ...[...commands].map((command) => `${forms(command)}\n      ${command.summary}`),
    '  proviso COMMAND --help\n  proviso --version',
    `Environment:\n${table(Object.entries(VARIABLES))}`,
    'Exit status: 0 for an answer or a refusal, 1 for a failure or a failed check, 2 for wrong usage.',
  ].join('\n\n');
}

export function commandHelp(command: Command): string {
  const flags = Object.entries({ ...SHARED_FLAGS, ...command.flags }).filter(([flag]) =>
    command.usage.some((form) => form.includes(flag.replace(/ .*/, ''))),
  );
  return [command.summary, forms(command), table(flags)].join('\n\n').trimEnd();
}
