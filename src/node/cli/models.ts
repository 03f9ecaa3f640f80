import { modelsFolder } from '../folders.ts';
import { prepareModels } from '../model-hashes.ts';
import { noPositionals, parseFlags, type Command } from './command.ts';
import { print, showProgress } from './terminal.ts';

export const modelsCommand: Command = {
  usage: ['models'],
  summary: 'Get the models now, and print their folder: the one to copy to a machine with no network.',

  async run(args) {
    noPositionals(parseFlags(args, {}).positionals);
    await prepareModels(showProgress);
    print(modelsFolder());
    return 0;
  },
};
