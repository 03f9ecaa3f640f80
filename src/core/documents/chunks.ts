import { LIMITS } from '../limits.ts';
import { joinHeadings } from './heading-path.ts';
import { countWords } from './plain-text.ts';
import type { Chunk, Clause, Document } from './types.ts';

/** A chunk closes at the paragraph, item or row that would take it past this. */
const CHUNK_WORDS = 120;
/** A paragraph or table up to this size is never split. */
const WHOLE_UNIT_WORDS = 170;
/** More leads than this tell the models little and cost them time. */
const MAX_CONTEXT_CLAUSES = 3;

// Counting by length too bounds chunks in scripts that put no space between words.
const sizeOf = ({ plain }: Clause): number => Math.max(countWords(plain), plain.length / 10);

/** The clauses that a clause hangs from, outermost first. */
export function leadsOf(clauses: readonly Clause[], index: number): number[] {
  const leads: number[] = [];
  for (
    let lead = clauses[index]?.lead;
    lead !== undefined && leads.length < LIMITS.nesting;
    lead = clauses[lead]?.lead
  ) {
    leads.unshift(lead);
  }
  return leads;
}

interface Unit {
  section: number;
  from: number;
  to: number;
  size: number;
}

function staysTogether(previous: Clause, next: Clause): boolean {
  return next.cells ? previous.group === next.group : previous.block === next.block;
}

/** Runs of clauses that a chunk boundary must not divide. */
function unitsOf(clauses: readonly Clause[]): Unit[] {
  const runs: Unit[][] = [];
  clauses.forEach((clause, index) => {
    const single = { section: clause.section, from: index, to: index + 1, size: sizeOf(clause) };
    const previous = clauses[index - 1];
    if (previous?.section === clause.section && staysTogether(previous, clause)) runs.at(-1)?.push(single);
    else runs.push([single]);
  });
  return runs.flatMap((run) => {
    const size = run.reduce((sum, unit) => sum + unit.size, 0);
    const [first] = run;
    return first && size <= WHOLE_UNIT_WORDS ? [{ ...first, to: first.from + run.length, size }] : run;
  });
}

export function chunkClauses(clauses: readonly Clause[]): Chunk[] {
  const packed: Unit[] = [];
  for (const unit of unitsOf(clauses)) {
    const open = packed.at(-1);
    const holdsOnlyItsLead = open && open.to - open.from === 1 && clauses[unit.from]?.lead === open.from;
    if (open?.section === unit.section && (open.size + unit.size <= CHUNK_WORDS || holdsOnlyItsLead)) {
      open.to = unit.to;
      open.size += unit.size;
    } else packed.push({ ...unit });
  }
  return packed.map(({ section, from, to }) => ({
    section,
    from,
    to,
    context: leadsOf(clauses, from).slice(-MAX_CONTEXT_CLAUSES),
  }));
}

/** A chunk as the models read it. */
export interface ChunkText {
  heading: string;
  /** The plain text of each of `indexes`. */
  clauses: string[];
  indexes: number[];
}

export function chunkText(document: Document, { section, from, to, context }: Chunk): ChunkText {
  const all = [...context, ...Array.from({ length: to - from }, (_, offset) => from + offset)];
  // Every row repeats its column names, so a header is read only when it has no rows.
  const indexes = all.filter(
    (index) => document.clauses[index]?.kind !== 'header' || !document.clauses[index + 1]?.cells,
  );
  return {
    heading: joinHeadings([document.title, ...(document.sections[section]?.headings ?? [])]),
    clauses: indexes.map((index) => document.clauses[index]?.plain ?? ''),
    indexes,
  };
}

export function embeddedText(document: Document, chunk: Chunk): string {
  const { heading, clauses } = chunkText(document, chunk);
  return `${heading}. ${clauses.join(' ')}`;
}

/** A chunk as it stands in the document, under the lead-ins and header that it hangs from. */
export function chunkSource({ text, clauses }: Document, { from, to, context }: Chunk): string {
  const leads = context.map((index) => text.slice(clauses[index]?.start, clauses[index]?.end));
  return [...leads, text.slice(clauses[from]?.start, clauses[to - 1]?.end)].join('\n');
}
