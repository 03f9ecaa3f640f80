import { audit } from '../../core/audit/audit.ts';
import { FINDING_TITLES, type Finding, type FindingCitation } from '../../core/audit/types.ts';
import { today } from '../../core/english/dates.ts';
import { Versions } from '../../core/versions/versions.ts';
import { dayOf } from '../ask-options.ts';
import { readWithOriginals } from '../collection.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, printJson, showProgress, warn } from './terminal.ts';

async function auditPath(path: string, day: string): Promise<Finding[]> {
  const { documents, settings, failed, listing } = await readWithOriginals(path, warn, showProgress);
  const versions = new Versions(documents, settings.documents);
  for (const warning of versions.warnings) warn(warning);
  return audit(versions, { day, unread: failed, isPartial: documents.length === 1 && !!listing?.onlyFile });
}

function printCitation({ file, section, page, quote }: FindingCitation): void {
  print(`    ${[file, section, page && `page ${page}`].filter(Boolean).join(', ')}`, 'dim');
  if (quote) print(`    > ${quote.replace(/\s+/g, ' ')}`);
}

function printFindings(findings: readonly Finding[]): void {
  findings.forEach(({ kind, message, citations }, at) => {
    if (kind !== findings[at - 1]?.kind) print(`${FINDING_TITLES[kind]}\n`, 'bold');
    print(`  ${message}`);
    citations.forEach(printCitation);
    print('');
  });
  print(`${findings.length || 'No'} finding${findings.length === 1 ? '' : 's'}.`);
}

export const auditCommand: Command = {
  usage: ['audit --docs PATH [--json] [--as-of DATE] [--strict]'],
  summary: 'Find conflicting figures, broken references, placeholders and other faults before publishing.',
  flags: { '--strict': 'Exit 1 if there is any finding.' },

  async run(args) {
    const { values, positionals } = parseFlags(args, {
      docs: { type: 'string' },
      json: { type: 'boolean' },
      'as-of': { type: 'string' },
      strict: { type: 'boolean' },
    });
    noPositionals(positionals);
    const findings = await auditPath(required(values.docs, '--docs'), dayOf(values['as-of']) ?? today());
    if (values.json) printJson({ findings });
    else printFindings(findings);
    return values.strict && findings.length ? 1 : 0;
  },
};
