import type { Block, HeadingBlock } from './blocks.ts';
import { chunkClauses } from './chunks.ts';
import { outline } from './clauses.ts';
import { withoutContents } from './contents.ts';
import { findField } from './fields.ts';
import { readFrontMatter } from './front-matter.ts';
import { markdownBlocks } from './markdown-blocks.ts';
import { readMetadata } from './metadata.ts';
import type { Conversion, Document } from './types.ts';

/** The heading that names the document: one that repeats its declared title, or else opens it and has no peer. */
function titleHeading(blocks: Block[], declared: string | null): HeadingBlock | undefined {
  const [first, ...others] = blocks.filter((block) => block.type === 'heading');
  if (!first?.plain) return undefined;
  if (declared) return first.plain.toLowerCase() === declared.toLowerCase() ? first : undefined;
  const outranksTheRest = others.every(({ level }) => level > first.level);
  const opens = blocks[0] === first;
  return (first.level === 1 && (opens || outranksTheRest)) || (opens && outranksTheRest) ? first : undefined;
}

/** Every format ends here, so that all give the same sections and clauses. */
export function buildDocument(file: string, conversion: Conversion): Document {
  const { format, text, fallbackTitle, margins = [], pageStarts = [], unreadPages = [], warnings = [] } = conversion;
  const front = readFrontMatter(text);
  const blocks = withoutContents(text, markdownBlocks(text, front.end));
  const declaredTitle = findField(front.fields, 'title');
  const heading = titleHeading(blocks, declaredTitle);
  const { sections, clauses } = outline(text, front.end, blocks, heading);
  const title = declaredTitle ?? heading?.plain ?? null;
  const metadata = readMetadata({ file, title, fallbackTitle, frontMatter: front.fields, margins, sections, clauses });
  return {
    ...metadata,
    file,
    format,
    text,
    bodyStart: front.end,
    sections,
    clauses,
    chunks: chunkClauses(clauses),
    pageStarts,
    unreadPages,
    warnings: [...warnings, ...(front.warning ? [front.warning] : []), ...metadata.warnings],
  };
}

export function parseMarkdown(file: string, source: string, format: 'markdown' | 'text' = 'markdown'): Document {
  return buildDocument(file, { format, text: source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') });
}
