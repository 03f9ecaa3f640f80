import { LIMITS } from '../limits.ts';
import { withAlignedTables } from './text/aligned-tables.ts';
import { literalView } from './text/literal-view.ts';
import { readMarkdown } from './markdown/read-markdown.ts';
import { opensFirstSection } from './flow/heading-shapes.ts';
import { FORMATS } from './registry.ts';
import type { Block, HeadingBlock } from '../documents/blocks.ts';
import { chunkClauses } from '../documents/chunks.ts';
import { outline } from '../documents/clauses.ts';
import { withoutContents } from './markdown/contents.ts';
import { tooMany } from './faults.ts';
import { findField } from '../documents/fields.ts';
import { readFrontMatter } from '../documents/front-matter.ts';
import { isForeign } from '../documents/language.ts';
import { markdownBlocks } from './markdown/markdown-blocks.ts';
import { readMetadata } from '../documents/metadata.ts';
import { withTypedHeadings } from './markdown/typed-headings.ts';
import type { Conversion, Document, Format } from '../documents/types.ts';

const NOT_ENGLISH =
  'It does not seem to be in English, and the models read only English. Its keywords can be searched, but answers from it will be unreliable.';

/** A file's properties often hold the name of a template or a file instead of a title. */
function usableTitle(property = ''): string | undefined {
  const title = property.replace(/\s+/g, ' ').trim();
  const isPlaceholder =
    /^(microsoft word|untitled|(word )?document\d*$|about:|normal$|title$)|\.(docx?|dotx?|pdf|html?|indd|md|txt)$/i.test(
      title,
    );
  return title && title.length <= 200 && !isPlaceholder ? title : undefined;
}

/** The heading that names the document: one that repeats its declared title, or else opens it and has no peer. */
function titleHeading(blocks: Block[], declared: string | null, format: Format): HeadingBlock | undefined {
  const [first, ...others] = blocks.filter((block) => block.type === 'heading');
  if (!first?.plain) return undefined;
  if (declared) return first.plain.toLowerCase() === declared.toLowerCase() ? first : undefined;
  // A lone sheet or slide must still be named in citations.
  if (FORMATS[format].kind !== 'document' && first.level > 1) return undefined;
  const outranksTheRest = others.every(({ level }) => level > first.level);
  const opens = blocks[0] === first;
  const isBare = blocks[1] === others[0] && others[0]?.level === first.level && !opensFirstSection(first.plain);
  return (first.level === 1 && (opens || outranksTheRest)) || (opens && (outranksTheRest || isBare))
    ? first
    : undefined;
}

/** Every format ends here, so that all give the same sections and clauses. */
export function buildDocument(file: string, conversion: Conversion): Document {
  const { format, margins = [], pageStarts = [], unreadPages = [], warnings = [] } = conversion;
  const front = readFrontMatter(conversion.text);
  const text = format === 'text' ? literalView(conversion.text) : conversion.text;
  const headed = withTypedHeadings(text, markdownBlocks(text, front.end), format === 'text');
  const blocks = withoutContents(text, format === 'text' ? withAlignedTables(text, headed) : headed);
  const declaredTitle = findField(front.fields, 'title');
  const heading = titleHeading(blocks, declaredTitle, format);
  const { sections, clauses } = outline(text, front.end, blocks, heading);
  const title = declaredTitle ?? heading?.plain ?? null;
  const fallbackTitle = usableTitle(conversion.fallbackTitle);
  const chunks = chunkClauses(clauses);
  if (chunks.length > LIMITS.libraryChunks) throw tooMany('chunks a library', LIMITS.libraryChunks);
  const metadata = readMetadata({
    file,
    title,
    fallbackTitle,
    frontMatter: front.fields,
    margins,
    text,
    sections,
    clauses,
  });
  return {
    ...metadata,
    file,
    format,
    text: conversion.text,
    bodyStart: front.end,
    sections,
    clauses,
    chunks,
    pageStarts,
    unreadPages,
    ...(conversion.recognisedPages && { recognisedPages: conversion.recognisedPages }),
    warnings: [
      ...warnings,
      ...(front.warning ? [front.warning] : []),
      ...metadata.warnings,
      ...(isForeign(clauses) ? [NOT_ENGLISH] : []),
    ],
  };
}

export function parseMarkdown(file: string, source: string): Document {
  return buildDocument(file, readMarkdown(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')));
}
