import { strToU8 } from 'fflate';
import type { Conversion, Document } from '../../core/documents/types.ts';
import { decodeText } from '../../core/formats/encoding.ts';
import { documentOf, readDocument, type SourceFile } from '../../core/formats/read.ts';
import { writeTranscript } from '../../core/formats/transcript.ts';
import type { ReadFile } from '../collection.ts';
import { visibleMarkdown } from './visible-markdown.ts';

/** How a file is published: as it is, as a copy without what it hides, or as the text that was read from it. */
export type Form = 'original' | 'cleaned' | 'text';

export interface VisibleFile extends ReadFile {
  form: Form;
}

/** A title among a file's properties is often left over from the file that it was copied from. */
function withoutUnseenTitle(conversion: Conversion): Conversion {
  const { format, text, margins = [], fallbackTitle = '' } = conversion;
  const spaced = (words: string): string => words.toLowerCase().replace(/\s+/g, ' ').trim();
  const isSeen =
    format === 'html' || format === 'mhtml' || spaced([text, ...margins].join(' ')).includes(spaced(fallbackTitle));
  return isSeen ? conversion : { ...conversion, fallbackTitle: undefined };
}

/** The file as a site may hold it: with nothing that its reader would not see. */
export async function visibleFile(
  source: SourceFile,
  conversion: Conversion,
  document: Document,
): Promise<VisibleFile> {
  const { file } = source;
  const original: VisibleFile = { ...source, document, form: 'original' };
  if (document.format === 'text') return original;
  if (document.format === 'markdown') {
    const text = visibleMarkdown(document);
    // The document's text has already lost the file's comments.
    if (text === decodeText(source.bytes)) return original;
    const bytes = strToU8(text);
    return { file, bytes, document: await readDocument({ file, bytes }), form: 'cleaned' };
  }
  const seen = withoutUnseenTitle(conversion);
  // What a page that could not be read covers, nobody can tell.
  const arePagesClean = seen.format === 'pdf' && !seen.hidesText && !seen.unreadPages?.length && !document.isTranscript;
  const pdf = arePagesClean && (await (await import('./clean-pdf.ts')).cleanPdf(source.bytes, seen.fallbackTitle));
  const bytes = pdf || writeTranscript(seen);
  const form = pdf === source.bytes ? 'original' : pdf ? 'cleaned' : 'text';
  return { file, bytes, document: documentOf({ file, bytes }, seen), form };
}
