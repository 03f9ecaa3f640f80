import { buildSite } from '../site/build-site.ts';
import { checkDestination, writeSite } from '../site/write-site.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, showProgress, warn } from './terminal.ts';

export const publishCommand: Command = {
  usage: ['publish --docs PATH --out DIR'],
  summary: 'Write a static site that answers from the documents, offline too.',
  flags: { '--out DIR': 'A new or empty folder, or one that holds an earlier site.' },
  async run(args) {
    const { values, positionals } = parseFlags(args, { docs: { type: 'string' }, out: { type: 'string' } });
    noPositionals(positionals);
    const [docs, out] = [required(values.docs, '--docs'), required(values.out, '--out')];
    await checkDestination(out, docs);
    const { files, pack } = await buildSite(docs, { onProgress: showProgress, onWarning: warn });
    await writeSite(files, out);
    const count = pack.documents.length;
    const megabytes = Math.round([...files.values()].reduce((sum, { length }) => sum + length, 0) / 1e6);
    print(`Published ${count} ${count === 1 ? 'document' : 'documents'} to ${out} (${megabytes} MB).`);
    warn('Whoever can reach the site can read all of every document in it.');
    return 0;
  },
};
