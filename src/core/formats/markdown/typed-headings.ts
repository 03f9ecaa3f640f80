import {
  MINOR_HEADING_LEVEL,
  trimSpan,
  type Block,
  type HeadingBlock,
  type TextBlock,
} from '../../documents/blocks.ts';
import {
  completesLeadIn,
  isByline,
  isCapitals,
  numberDepth,
  opensFirstSection,
  readsAsHeading,
} from '../flow/heading-shapes.ts';
import { countWords, plainText } from '../../documents/plain-text.ts';
import type { Span } from '../../documents/types.ts';

const BOLD_LINE = /^(?:\d[\d.]*\)? )?(\*\*|__)(?:(?!\1)[^\n]){1,120}\1:?$/;
const MAX_BOLD_HEADING_WORDS = 14;
const MAX_LINE_CHARACTERS = 130;
/** A line this long with text straight below it has more likely wrapped than ended. */
const WRAPPING_CHARACTERS = 58;
const ENDS_SENTENCE = /[.!?:]["”’)*_]*$|^$/;

type Kind = 'bold' | 'numbered' | 'capitals' | 'plain';

interface Candidate extends Span {
  kind: Kind;
  plain: string;
  block: TextBlock;
  /** Whether nothing else in its block comes before it, or after it. */
  isFirst: boolean;
  isLast: boolean;
}

function isBoldHeading(line: string): boolean {
  const isShort = line.length <= MAX_LINE_CHARACTERS && countWords(line) <= MAX_BOLD_HEADING_WORDS;
  return isShort && BOLD_LINE.test(line) && !/[.!][*_]+$/.test(line);
}

function kindOf(line: string, below: string | undefined): Kind | undefined {
  if (line.length > MAX_LINE_CHARACTERS) return undefined;
  const runsOn = below !== undefined && /^\p{Ll}(?![.)] )/u.test(below);
  if (isBoldHeading(line)) return runsOn || (below !== undefined && /:\W*$/.test(line)) ? undefined : 'bold';
  if (
    runsOn ||
    (below !== undefined && line.length > WRAPPING_CHARACTERS) ||
    /[[<|\t]|\S {3}/.test(line.replace(/^[\d.]+\s+/, ''))
  )
    return undefined;
  const plain = line.replace(/\s+/g, ' ');
  if (!readsAsHeading(isCapitals(plain) ? plain.replace(/:$/, '') : plain)) return undefined;
  return numberDepth(plain) ? 'numbered' : isCapitals(plain) ? 'capitals' : 'plain';
}

function candidatesIn(text: string, block: Block): Candidate[] {
  if (block.type !== 'text' || block.item?.marker === '-') return [];
  const { item } = block;
  const opensItem = item && block.start - item.start < 16 && /^\d+[.)]\s+$/.test(text.slice(item.start, block.start));
  if (item?.parent) return [];
  let start = opensItem ? item.start : block.start;
  const lines = text.slice(start, block.end).split('\n');
  let mayOpen = true;
  return lines.flatMap((raw, at): Candidate[] => {
    const span = { start, end: start + raw.length };
    const line = raw.trim();
    start += raw.length + 1;
    const kind = mayOpen ? kindOf(line, lines[at + 1]?.trim() || undefined) : undefined;
    mayOpen = !!kind || ENDS_SENTENCE.test(line.slice(-6));
    if (!kind) return [];
    const [, number = '', name = ''] = /^(\d+[.)]\s+)?(.*)/s.exec(line) ?? [];
    const plain = `${opensItem && !at ? item.marker : number.trim()} ${plainText(name)}`.trim();
    return [{ ...trimSpan(text, span), kind, plain, block, isFirst: at === 0, isLast: at === lines.length - 1 }];
  });
}

/** Short numbered or capital lines that follow one another at one depth are a list. Headings have text between them. */
function withoutLists(text: string, candidates: Candidate[]): Candidate[] {
  const arePeers = (a?: Candidate, b?: Candidate): boolean =>
    !!a &&
    !!b &&
    a.kind === b.kind &&
    numberDepth(a.plain) === numberDepth(b.plain) &&
    b.start - a.end < 20 &&
    !text.slice(a.end, b.start).trim();
  const nextIsItem = ({ end, plain }: Candidate): boolean => {
    const next = text.slice(end, end + 40).trimStart();
    return (
      /^\d/.test(plain) &&
      /^\d/.test(next) &&
      numberDepth(next) === numberDepth(plain) &&
      parseInt(next) >= parseInt(plain) + Number(numberDepth(plain) === 1)
    );
  };
  const isListed = (one: Candidate, at: number): boolean =>
    arePeers(candidates[at - 1], one) ||
    arePeers(one, candidates[at + 1]) ||
    nextIsItem(one) ||
    (/^1[.)] /.test(one.plain) && /:\s*$/.test(text.slice(Math.max(0, one.start - 5), one.start)));
  return candidates.filter((one, at) => (one.kind === 'bold' && !one.block.item) || !isListed(one, at));
}

function chooseHeadings(text: string, blocks: Block[], isPlainText: boolean): Map<Candidate, number> {
  const candidates = blocks.map((block) => candidatesIn(text, block));
  const all = candidates.flatMap((own, at) =>
    own.filter(({ kind, start, plain, isFirst, block }) => {
      const above = isFirst ? blocks[at - 1] : { ...block, end: start };
      const isAboveText = above?.type === 'text' && !(isFirst && candidates[at - 1]?.some(({ isLast }) => isLast));
      return !(
        kind === 'bold' &&
        isAboveText &&
        completesLeadIn(text.slice(Math.max(above.start, above.end - MAX_LINE_CHARACTERS), above.end), plain)
      );
    }),
  );
  const marked = blocks.filter((block) => block.type === 'heading').length;
  const standsAlone = ({ kind, isFirst, isLast, block }: Candidate): boolean =>
    kind === 'bold' && isFirst && isLast && !block.item;
  // An author who uses real headings means no other line as one, except for a bold paragraph.
  if (marked > 1) return new Map(all.filter(standsAlone).map((one) => [one, MINOR_HEADING_LEVEL]));

  const [first] = all;
  const opens =
    first && first.block === blocks[0] && first.isFirst && !opensFirstSection(first.plain) && !isByline(first.plain);
  const opener = opens && !marked ? first : undefined;
  const found = withoutLists(
    text,
    all.filter((one) => one !== opener),
  );
  const counts = new Map<Kind, number>();
  for (const { kind } of found) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const count = (kind: Kind): number => counts.get(kind) ?? 0;
  const hasStronger = count('bold') > 0 || count('numbered') > 1 || count('capitals') > 1;
  const title = isPlainText || hasStronger || opener?.kind !== 'plain' ? opener : undefined;
  const headings = found.filter(
    ({ kind, isFirst }) =>
      kind === 'bold' || (count(kind) > 1 && (kind !== 'plain' || (isPlainText && isFirst && !hasStronger))),
  );
  const levelOf = ({ plain, kind }: Candidate): number =>
    MINOR_HEADING_LEVEL + (numberDepth(plain) || (kind === 'capitals' ? 1 : 10));
  return new Map([...(title ? [[title, 1] as const] : []), ...headings.map((one) => [one, levelOf(one)] as const)]);
}

/** Finds the headings that people type without Markdown's marks: bold, numbered or capital lines. */
export function withTypedHeadings(text: string, blocks: Block[], isPlainText: boolean): Block[] {
  const byBlock = new Map<Block, HeadingBlock[]>();
  for (const [{ block, start, end, plain }, level] of chooseHeadings(text, blocks, isPlainText)) {
    if (!byBlock.has(block)) byBlock.set(block, []);
    byBlock.get(block)?.push({ type: 'heading', start, end, plain, level });
  }
  const promoted = new Set(
    [...byBlock].map(([block, [first]]) => block.type === 'text' && first && first.start < block.start && block.item),
  );
  return blocks.flatMap((block): Block[] => {
    if (block.type !== 'text') return [block];
    let item = promoted.has(block.item) ? undefined : block.item;
    let { start } = block;
    const parts: Block[] = [];
    for (const heading of byBlock.get(block) ?? []) {
      if (heading.start > start) parts.push({ type: 'text', ...trimSpan(text, { start, end: heading.start }), item });
      parts.push(heading);
      [start, item] = [heading.end, undefined];
    }
    parts.push({ type: 'text', ...trimSpan(text, { start, end: block.end }), item });
    return parts.filter((part) => part.start < part.end);
  });
}
