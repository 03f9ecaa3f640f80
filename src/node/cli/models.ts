import { modelsFolder } from '../folders.ts';
import { ensureModels } from '../models/setup.ts';
import { noPositionals, parseFlags, type Command } from './command.ts';
import { print, showProgress } from './terminal.ts';

export const modelsCommand: Command = {
  usage: ['models'],
  summary: 'Get the models now, and print their folder: the one to copy to a machine with no network.',

  async run(args) {
    noPositionals(parseFlags(args, {}).positionals);
    await ensureModels(showProgress);
    print(modelsFolder());
    return 0;
  },
};
