import { readRelease, type LeftOut, type Release } from '../release/release.ts';
import { buildSite } from '../site/build-site.ts';
import { checkDestination, writeSite } from '../site/write-site.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';

const FORM_NOTES = {
  cleaned: 'published without what it hides, such as comments and properties',
  text: 'only its text is published, since the file itself may hide something',
};

function printReport({ files, leftOut }: Release, isDryRun: boolean): void {
  print(isDryRun ? 'To be published' : 'Published', 'bold');
  for (const { file, form } of files) print(`  ${file}${form === 'original' ? '' : ` (${FORM_NOTES[form]})`}`);
  if (leftOut.length) print('\nLeft out', 'bold');
  for (const { file, reason } of leftOut) print(`  ${file}: ${reason}`);
  print('');
}

/** Programs depend on it: add fields, and never change or remove one. */
function reportOf(
  { files, leftOut }: Release,
  warnings: string[],
): { published: string[]; leftOut: LeftOut[]; warnings: string[] } {
  const notes = files.flatMap(({ file, form }) => (form === 'original' ? [] : `${file}: ${FORM_NOTES[form]}.`));
  return { published: files.map(({ file }) => file), leftOut, warnings: [...warnings, ...notes] };
}

export const publishCommand: Command = {
  usage: ['publish --docs PATH --out DIR [--json]', 'publish --docs PATH --dry-run [--json]'],
  summary: 'Write a static site that answers from the finished policies, offline too.',
  flags: {
    '--out DIR': 'A new or empty folder, or one that holds an earlier site.',
    '--dry-run': 'Only report what would be published and what would be left out.',
  },
  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      out: { type: 'string' },
      'dry-run': { type: 'boolean' },
      json: { type: 'boolean' },
    });
    noPositionals(positionals);
    const docs = required(values.docs, '--docs');
    const isDryRun = values['dry-run'] ?? false;
    const out = isDryRun ? values.out : required(values.out, '--out');
    if (out) await checkDestination(out, docs);
    const warnings: string[] = [];
    const onWarning = (message: string): void => {
      warnings.push(message);
      warn(message);
    };
    const release = await readRelease(docs, onWarning);
    const count = `${release.files.length} ${release.files.length === 1 ? 'document' : 'documents'}`;
    let summary = `This would publish ${count}. Nothing was written.`;
    if (out && !isDryRun) {
      const files = await buildSite(release, { onProgress: showProgress, onWarning });
      await writeSite(files, out);
      const megabytes = Math.round([...files.values()].reduce((sum, { length }) => sum + length, 0) / 1e6);
      summary = `Published ${count} to ${out} (${megabytes} MB).`;
    }
    if (values.json) printJson(reportOf(release, warnings));
    else {
      printReport(release, isDryRun);
      print(summary);
    }
    return 0;
  },
};
