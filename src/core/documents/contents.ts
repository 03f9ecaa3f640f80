import type { Block, ListItem } from './blocks.ts';
import { plainText } from './plain-text.ts';

const CONTENTS_TITLE = /^(table of contents|contents|on this page|in this (document|policy)|toc|index):?$/i;
const ANCHOR_LINK_ONLY = /^[\d.\s*_]*\[[^\]]*\]\(#[^)]*\)[*_\s]*$/;
const PLACEHOLDER = /^\[{1,2}_?toc_?\]{1,2}$/i;

const withoutNumbers = (title: string): string => title.toLowerCase().replace(/[^\p{L}]+/gu, '');

function outermostList(item: ListItem): number {
  return item.parent ? outermostList(item.parent) : item.list;
}

/** Drops tables of contents, which match every question about the document and answer none. */
export function withoutContents(text: string, blocks: Block[]): Block[] {
  const titles = new Set(blocks.flatMap((block) => (block.type === 'heading' ? [withoutNumbers(block.plain)] : [])));
  const lists = new Map<number, { title?: Block; entries: Block[] }>();
  const dropped = new Set<Block>();

  blocks.forEach((block, index) => {
    if (block.type !== 'text') return;
    const source = text.slice(block.start, block.end);
    if (PLACEHOLDER.test(source)) dropped.add(block);
    if (!block.item) return;
    const id = outermostList(block.item);
    const list = lists.get(id) ?? { title: contentsTitle(text, blocks[index - 1]), entries: [] };
    lists.set(id, list);
    if (ANCHOR_LINK_ONLY.test(source) || (list.title && titles.has(withoutNumbers(plainText(source))))) {
      list.entries.push(block);
    }
  });

  for (const { title, entries } of lists.values()) {
    if (entries.length < (title ? 1 : 3)) continue;
    for (const block of title ? [title, ...entries] : entries) dropped.add(block);
  }
  return blocks.filter((block) => !dropped.has(block));
}

function contentsTitle(text: string, block?: Block): Block | undefined {
  if (!block) return undefined;
  const plain = block.type === 'heading' ? block.plain : plainText(text.slice(block.start, block.end));
  return CONTENTS_TITLE.test(plain) ? block : undefined;
}
