import { stat } from 'node:fs/promises';
import { chunkSource } from '../../core/documents/chunks.ts';
import { unreadable } from '../../core/documents/faults.ts';
import { extensionOf } from '../../core/documents/file-types.ts';
import { pageAt } from '../../core/documents/pages.ts';
import type { Document } from '../../core/documents/types.ts';
import { readDocuments } from '../read-documents.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { print, printJson, warn } from './terminal.ts';

async function readOne(path: string): Promise<Document> {
  const found = await stat(path).catch(() => {
    throw unreadable(`There is no file at ${path}.`, 'Check the path.');
  });
  if (found.isDirectory()) throw usageError('inspect takes one file, not a folder.');
  const [document, other] = await readDocuments(path, warn);
  if (!document || other) throw usageError(`inspect takes one document, and this ${extensionOf(path)} holds several.`);
  return document;
}

export const inspectCommand: Command = {
  usage: ['inspect FILE [--json]'],
  summary: 'Show what was read from a file, and how it was split.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { json: { type: 'boolean' } });
    if (positionals.length > 1) throw usageError('inspect takes one file.');
    const document = await readOne(required(positionals[0], 'The file to inspect'));
    const { title, documentId, category, owner, effectiveDate, version, status, expiryDate, reviewDate } = document;
    const { format, possibleEffectiveDates, unreadPages, warnings } = document;
    const metadata = {
      title,
      documentId,
      category,
      owner,
      effectiveDate,
      version,
      status,
      expiryDate,
      reviewDate,
      format,
    };
    const chunks = document.chunks.map((chunk) => ({
      headings: document.sections[chunk.section]?.headings ?? [],
      text: chunkSource(document, chunk),
      page: pageAt(document, document.clauses[chunk.from]?.start ?? 0),
    }));
    if (values.json) printJson({ ...metadata, possibleEffectiveDates, unreadPages, warnings, chunks });
    else {
      for (const [name, value] of Object.entries(metadata)) print(`${name}: ${value ?? 'none given'}`);
      chunks.forEach(({ headings, text, page }, index) => {
        print(`\n[${index + 1}] ${headings.join(' > ')}${page ? ` (page ${page})` : ''}`, 'bold');
        print(text);
      });
    }
    return 0;
  },
};
