import sniffEncoding from 'html-encoding-sniffer';
import type { Conversion } from '../../documents/types.ts';
import { decodeProse } from '../encoding.ts';
import { writeMarkdown } from '../flow/write.ts';
import { findTags, parseMarkup, removeAll, tagsNamed, textOf } from '../markup.ts';
import { isComment, spellOut } from './exports.ts';
import { flowOf } from './flow-builder.ts';
import { takeFootnotes } from './footnotes.ts';
import { mainContent } from './main-content.ts';
import { applyStyleSheets } from './style-sheets.ts';
import { takeTabLabels } from './tabs.ts';
import { unseenNodes } from './unseen.ts';

export function convertHtml(source: string): Conversion {
  const root = parseMarkup(source, 'html');
  const fallbackTitle = textOf(tagsNamed(root, 'title', 'svg').find(({ name }) => name === 'title'));
  applyStyleSheets(root);
  const tabs = takeTabLabels(root);
  const warnings = spellOut(root);
  removeAll([...unseenNodes(root, { panels: tabs }), ...findTags(root, isComment)]);
  const notes = takeFootnotes(root);
  const flow = flowOf(mainContent(root), { tabs, notes });
  const [first] = flow;
  if (first?.type === 'paragraph' && first.level === 1) first.level = 0;
  return { format: 'html', text: writeMarkdown(flow).text, fallbackTitle, warnings };
}

export function readHtml(bytes: Uint8Array): Conversion {
  const declared = sniffEncoding(bytes);
  // A page that is not the UTF-8 that it declares was saved again by an editor on Windows.
  return convertHtml(decodeProse(bytes, declared === 'UTF-8' ? undefined : declared));
}
