// A document is drawn from its clauses and never as HTML, so nothing in it can run or be fetched.
import type { Clause, Document, Span } from '../../core/documents/types.ts';

export interface HeadingBlock extends Span {
  type: 'heading';
  /** From 1. */
  level: number;
  text: string;
}

export interface ClauseBlock extends Span {
  type: 'paragraph' | 'item' | 'code' | 'table';
  clauses: Clause[];
  /** How many list items it stands in, itself included. */
  depth: number;
}

export type DocumentBlock = HeadingBlock | ClauseBlock;

const TYPES = { sentence: 'paragraph', item: 'item', code: 'code', row: 'table', header: 'table' } as const;

function carriesOn(clause: Clause, previous?: Clause): boolean {
  if (previous?.section !== clause.section || TYPES[previous.kind] !== TYPES[clause.kind]) return false;
  return clause.cells ? previous.group === clause.group : previous.block === clause.block;
}

function headingsOf({ sections }: Document): HeadingBlock[] {
  const byStart = new Map<number, HeadingBlock>();
  for (const { headings, headingSpans } of sections) {
    headingSpans.forEach((span, at) =>
      byStart.set(span.start, { type: 'heading', ...span, level: at + 1, text: headings[at] ?? '' }),
    );
  }
  return [...byStart.values()];
}

export function layOutDocument(document: Document): DocumentBlock[] {
  const blocks: ClauseBlock[] = [];
  const depths: number[] = [];
  for (const clause of document.clauses) {
    const depth = (depths[clause.lead ?? -1] ?? 0) + Number(clause.kind === 'item');
    depths.push(depth);
    const last = blocks.at(-1);
    if (last && carriesOn(clause, last.clauses.at(-1))) {
      last.clauses.push(clause);
      last.end = clause.end;
    } else blocks.push({ type: TYPES[clause.kind], start: clause.start, end: clause.end, clauses: [clause], depth });
  }
  return [...headingsOf(document), ...blocks.flatMap(cutShort)].sort((a, b) => a.start - b.start);
}

/** No block is so large that drawing it holds up the page. */
const MAX_BLOCK_CLAUSES = 100;

function cutShort(block: ClauseBlock): ClauseBlock[] {
  const header = block.clauses.filter(({ kind }) => kind === 'header');
  return Array.from({ length: Math.ceil(block.clauses.length / MAX_BLOCK_CLAUSES) }, (_, piece) => {
    const own = block.clauses.slice(piece * MAX_BLOCK_CLAUSES, (piece + 1) * MAX_BLOCK_CLAUSES);
    const span = { start: own[0]?.start ?? block.start, end: own.at(-1)?.end ?? block.end };
    return { ...block, ...span, clauses: piece ? [...header, ...own] : own };
  });
}

/** How far to go from the block at `from`, in a direction, to pass about `clauses` clauses. */
export function reach(blocks: readonly DocumentBlock[], from: number, step: 1 | -1, clauses: number): number {
  let at = from;
  for (let left = clauses; left > 0 && blocks[at + step];) {
    const block = blocks[(at += step)];
    left -= block?.type === 'heading' ? 1 : (block?.clauses.length ?? 1);
  }
  return at;
}
