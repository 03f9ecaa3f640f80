import { ProvisoError, toFailure } from '../../core/errors.ts';
import type { Warn } from '../collection.ts';
import { passphraseToLock } from '../passphrase.ts';
import { brokenPinsOf, pinsFault } from '../release/pins.ts';
import { readRelease, type LeftOut, type Release } from '../release/release.ts';
import { buildSite } from '../site/build-site.ts';
import { readSiteFile } from '../site/site-file.ts';
import { checkDestination, writeSite } from '../site/write-site.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';

const FORM_NOTES = {
  cleaned: 'published without what it hides, such as comments and properties',
  text: 'only its text is published, since the file itself may hide something',
};

const OPEN_TO_ALL = 'Whoever can reach the site can read every published policy. Set PROVISO_PASSPHRASE to lock it.';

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

/** The site that this one replaces. Its loss costs only the list of changes, so it stops nothing. */
async function releaseIn(out: string, warn: Warn): Promise<Release | undefined> {
  if (!(await readSiteFile(out))) return undefined;
  return readRelease(out, () => {}).catch((error: unknown) => {
    warn(`The site will not say what changed, since the one before could not be read. ${toFailure(error).message}`);
    return undefined;
  });
}

async function checkStaysLocked(out: string): Promise<void> {
  if (!(await readSiteFile(out))?.pack?.isLocked) return;
  const remedy = `Set it, or delete ${out} first if everyone may now read the policies.`;
  throw new ProvisoError('usage', `The site in ${out} is locked, but PROVISO_PASSPHRASE is not set.`, remedy);
}

export const publishCommand: Command = {
  usage: ['publish --docs PATH --out DIR [--since OLD] [--json]', 'publish --docs PATH --dry-run [--json]'],
  summary: 'Write a static site that answers from the finished policies, offline too. PROVISO_PASSPHRASE locks it.',
  flags: {
    '--out DIR': 'A new or empty folder, or one that holds an earlier site.',
    '--since OLD': 'The release from which the site tells what changed. The default is the site in DIR.',
    '--dry-run': 'Only report what would be published and what would be left out.',
  },
  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      out: { type: 'string' },
      since: { type: 'string' },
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
    const release = await readRelease(docs, onWarning, showProgress);
    const passphrase = await passphraseToLock([release.settings.title ?? '']);
    if (out && !passphrase) await checkStaysLocked(out);
    const count = `${release.files.length} ${release.files.length === 1 ? 'document' : 'documents'}`;
    let summary = `This would publish ${count}. Nothing was written.`;
    const earlier = values.since
      ? await readRelease(values.since, () => {})
      : out
        ? await releaseIn(out, onWarning)
        : undefined;
    const broken = brokenPinsOf(release, earlier, warn);
    if (broken.length) throw pinsFault(broken);
    if (out && !isDryRun) {
      const files = await buildSite(release, { earlier, passphrase, onProgress: showProgress, onWarning });
      await writeSite(files, out);
      const megabytes = Math.round([...files.values()].reduce((sum, { length }) => sum + length, 0) / 1e6);
      summary = `Published ${count} to ${out} (${megabytes} MB).`;
    }
    if (values.json) printJson(reportOf(release, warnings));
    else {
      printReport(release, isDryRun);
      print(summary);
    }
    warn(passphrase ? 'The site is locked with the passphrase.' : OPEN_TO_ALL);
    return 0;
  },
};
