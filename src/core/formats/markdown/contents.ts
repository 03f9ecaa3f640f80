import type { Block, ListItem } from '../../documents/blocks.ts';
import { CONTENTS_TITLE, DOT_LEADER } from '../flow/heading-shapes.ts';
import { plainText } from '../../documents/plain-text.ts';

const ANCHOR_LINK_ONLY = /^[\d.\s*_]{0,20}\[[^\]]*\]\(#[^)]*\)[*_\s]*$/;
const PLACEHOLDER = /^\[{1,2}_?toc_?\]{1,2}$/i;
const MAX_TITLE_CHARACTERS = 80;

const withoutNumbers = (title: string): string => title.toLowerCase().replace(/[^\p{L}]+/gu, '');

function outermostList(item: ListItem): number {
  return item.parent ? outermostList(item.parent) : item.list;
}

function isContentsTitle(text: string, block?: Block): block is Block {
  if (!block || block.type === 'row' || block.end - block.start > MAX_TITLE_CHARACTERS) return false;
  return CONTENTS_TITLE.test(block.type === 'heading' ? block.plain : plainText(text.slice(block.start, block.end)));
}

/** Lists whose items link to the document's own headings, or name them under a title such as "Contents". */
function listedContents(text: string, blocks: Block[], titles: Set<string>): Block[] {
  const lists = new Map<number, { title?: Block; entries: Block[] }>();
  blocks.forEach((block, index) => {
    if (block.type !== 'text' || !block.item) return;
    const source = text.slice(block.start, block.end);
    const id = outermostList(block.item);
    const above = blocks[index - 1];
    const list = lists.get(id) ?? { title: isContentsTitle(text, above) ? above : undefined, entries: [] };
    lists.set(id, list);
    if (ANCHOR_LINK_ONLY.test(source) || (list.title && titles.has(withoutNumbers(plainText(source)))))
      list.entries.push(block);
  });
  return [...lists.values()].flatMap(({ title, entries }) =>
    entries.length < (title ? 1 : 3) ? [] : title ? [title, ...entries] : entries,
  );
}

/** Runs of lines or rows that end in page numbers. A price list looks the same, but does not name the headings. */
function pagedContents(text: string, blocks: Block[], titles: Set<string>): Block[] {
  const linesOf = (block: Block): string[] => {
    if (block.type === 'row') return [block.cells.join('\t').trim()];
    return block.type === 'heading'
      ? [block.plain]
      : text
          .slice(block.start, block.end)
          .split('\n')
          .map((line) => line.trim());
  };
  const isPaged = (line: string): boolean => /[\s.](?:\d{1,4}|[ivx]{1,6})$/.test(line.slice(-8));
  const isNamed = (line: string): boolean => titles.has(withoutNumbers(line.replace(/[ .\t][ivx]{1,6}$/, '')));
  const found: Block[][] = [];
  for (let start = 0; start < blocks.length; start++) {
    const isTitled = isContentsTitle(text, blocks[start - 1]);
    const isEntry = (block?: Block, next?: Block): boolean => {
      if (!block) return false;
      const lines = linesOf(block);
      if (block.type === 'heading') return isTitled && isPaged(block.plain) && !!next && linesOf(next).every(isPaged);
      if (block.type === 'row') return lines.every(isPaged) || (isTitled && block.isHeader);
      const wraps =
        isTitled &&
        !!next &&
        next.type !== 'heading' &&
        !/[.:]$/.test(lines.at(-1) ?? '') &&
        DOT_LEADER.test(linesOf(next)[0]?.slice(-40) ?? '');
      return (
        wraps || lines.every((line) => (isTitled ? isPaged(line) || isNamed(line) : DOT_LEADER.test(line.slice(-40))))
      );
    };
    let end = start;
    while (isEntry(blocks[end], blocks[end + 1])) end++;
    const lines = blocks.slice(start, end).flatMap(linesOf);
    const isDotted = lines.every((line) => DOT_LEADER.test(line.slice(-40)));
    const namesHeadings =
      lines.filter(isNamed).length >= Math.max(isTitled ? 1 : 4, lines.length * (isTitled ? 0.4 : 0.7));
    // Rows without a title could as well sum up the sections: "Annual leave | 25".
    const isSummary = !isTitled && blocks[start]?.type === 'row';
    if (lines.length && !isSummary && (namesHeadings || (isTitled && isDotted)))
      found.push(blocks.slice(start - Number(isTitled), end));
    start = end;
  }
  return found.flat();
}

/** Drops tables of contents, which match every question about the document and answer none. */
export function withoutContents(text: string, blocks: Block[]): Block[] {
  const titles = new Set(blocks.flatMap((block) => (block.type === 'heading' ? [withoutNumbers(block.plain)] : [])));
  titles.delete('');
  const dropped = new Set([...listedContents(text, blocks, titles), ...pagedContents(text, blocks, titles)]);
  const kept = blocks.filter(
    (block) => !dropped.has(block) && !(block.type === 'text' && PLACEHOLDER.test(text.slice(block.start, block.end))),
  );
  const isLeftOver = (block: Block, next?: Block): boolean =>
    block.type === 'heading' && next?.type === 'heading' && next.level <= block.level && isContentsTitle(text, block);
  return kept.filter((block, at) => !isLeftOver(block, kept[at + 1]));
}
