import { chunkSource } from '../../core/documents/chunks.ts';
import { joinHeadings } from '../../core/documents/heading-path.ts';
import { pageAt } from '../../core/documents/pages.ts';
import { parseFlags, required, usageError, type Command } from './command.ts';
import { readOneDocument } from './one-document.ts';
import { print, printJson } from './terminal.ts';

export const inspectCommand: Command = {
  usage: ['inspect FILE [--json]'],
  summary: 'Show what was read from a file, and how it was split.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { json: { type: 'boolean' } });
    if (positionals.length > 1) throw usageError('inspect takes one file.');
    const document = await readOneDocument(required(positionals[0], 'The file to inspect'));
    const { title, documentId, category, owner, effectiveDate, version, status, expiryDate, reviewDate } = document;
    const { format, possibleEffectiveDates, unreadPages, warnings } = document;
    const recognisedPages = (document.recognisedPages ?? []).map(({ page, doubts }) => ({
      page,
      doubtful: doubts.map(({ start, end }) => document.text.slice(start, end)),
    }));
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
    if (values.json) printJson({ ...metadata, possibleEffectiveDates, unreadPages, recognisedPages, warnings, chunks });
    else {
      for (const [name, value] of Object.entries(metadata)) print(`${name}: ${value ?? 'none given'}`);
      chunks.forEach(({ headings, text, page }, index) => {
        print([`\n[${index + 1}]`, joinHeadings(headings), page && `(page ${page})`].filter(Boolean).join(' '), 'bold');
        print(text);
      });
    }
    return 0;
  },
};
