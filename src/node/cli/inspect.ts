import { chunkSource } from '../../core/documents/chunks.ts';
import { readDocument } from '../../core/documents/read.ts';
import { findFiles, readSourceFile } from '../source-files.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { print, printJson } from './terminal.ts';

export const inspectCommand: Command = {
  usage: ['inspect FILE [--json]'],
  summary: 'Show what was read from a file, and how it was split.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { json: { type: 'boolean' } });
    const path = required(positionals[0], 'The file to inspect');
    const [found] = await findFiles(path);
    if (found?.path !== path || positionals.length > 1) throw usageError('inspect takes one file.');
    const document = await readDocument(await readSourceFile(found));
    const { title, documentId, category, owner, effectiveDate, warnings } = document;
    const metadata = { title, documentId, category, owner, effectiveDate };
    const chunks = document.chunks.map((chunk) => ({
      headings: document.sections[chunk.section]?.headings ?? [],
      text: chunkSource(document, chunk),
      page: null,
    }));
    if (values.json) printJson({ ...metadata, warnings, chunks });
    else {
      for (const [name, value] of Object.entries(metadata)) print(`${name}: ${value ?? 'unknown'}`);
      for (const warning of warnings) print(`warning: ${warning}`);
      chunks.forEach(({ headings, text }, index) => print(`\n[${index + 1}] ${headings.join(' > ')}\n${text}`));
    }
    return 0;
  },
};
