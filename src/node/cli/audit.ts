import { stat } from 'node:fs/promises';
import { audit } from '../../core/audit/audit.ts';
import { FINDING_TITLES, type Finding, type Place, type UnreadFile } from '../../core/audit/types.ts';
import { today } from '../../core/english/dates.ts';
import { unreadable } from '../../core/formats/faults.ts';
import type { Document } from '../../core/documents/types.ts';
import { toFailure } from '../../core/errors.ts';
import type { PublisherSettings } from '../../core/library/settings.ts';
import { Versions } from '../../core/versions/versions.ts';
import { dayOf } from '../ask-options.ts';
import { readFiles } from '../read-documents.ts';
import { packAt, readPackFile } from '../site/pack-file.ts';
import { readSettings } from '../source-files.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { print, printJson, warn } from './terminal.ts';

interface Audited {
  documents: Document[];
  settings: PublisherSettings;
  unread: UnreadFile[];
  isPartial: boolean;
}

async function readPack(path: string): Promise<Audited> {
  const { documents, settings, unreadFiles } = await readPackFile(path, warn);
  const failure = toFailure(unreadable('The pack has nothing readable of it.', 'Audit its folder to learn why.'));
  return { documents, settings, unread: unreadFiles.map((file) => ({ file, failure })), isPartial: false };
}

async function readFolder(path: string): Promise<Audited> {
  const settings = await readSettings(path);
  const documents: Document[] = [];
  const unread: UnreadFile[] = [];
  for await (const result of readFiles(path, warn)) {
    if ('document' in result) documents.push(result.document);
    else unread.push(result);
  }
  return { documents, settings, unread, isPartial: documents.length === 1 && (await stat(path)).isFile() };
}

async function auditPath(path: string, day: string): Promise<Finding[]> {
  const pack = await packAt(path);
  const { documents, settings, ...options } = await (pack ? readPack(pack) : readFolder(path));
  const versions = new Versions(documents, settings.documents);
  for (const warning of versions.warnings) warn(warning);
  return audit(versions, { day, ...options });
}

function printPlace({ file, section, page, quote }: Place): void {
  print(`    ${[file, section, page && `page ${page}`].filter(Boolean).join(', ')}`, 'dim');
  if (quote) print(`    > ${quote.replace(/\s+/g, ' ')}`);
}

function printFindings(findings: readonly Finding[]): void {
  findings.forEach(({ kind, message, citations }, at) => {
    if (kind !== findings[at - 1]?.kind) print(`${FINDING_TITLES[kind]}\n`, 'bold');
    print(`  ${message}`);
    citations.forEach(printPlace);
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
