import { isTag } from 'domhandler';
import { applyStyleSheets } from '../html/style-sheets.ts';
import { unseenNodes } from '../html/unseen.ts';
import { parseMarkup } from '../markup.ts';
import { edited, withCodeBlanked } from './code.ts';

/** Cuts out the HTML that a style or an attribute hides, with any Markdown inside it. */
export function withoutHiddenHtml(text: string): string {
  // Tags that are never closed, such as "<name>" or an address in brackets, would all nest.
  const closed = new Set([...text.matchAll(/<\/([\w-]{1,40})/g)].map(([, name = '']) => name.toLowerCase()));
  const markup = withCodeBlanked(text).replace(/<([\w-]{1,40})/g, (tag, name: string) =>
    closed.has(name.toLowerCase()) ? tag : ` ${name}`,
  );
  const root = parseMarkup(markup, 'html');
  applyStyleSheets(root);
  const edits = unseenNodes(root, { isFragment: true }).flatMap((node) => {
    const [start, end] = [node.startIndex ?? 0, (node.endIndex ?? -1) + 1];
    const isWhole = !isTag(node) || text.slice(start, end).toLowerCase().endsWith(`</${node.name}>`);
    // Struck-out text stays, since a quote shows its line. A button may be a link.
    const isShown = isTag(node) && /^(?:del|s|strike|button)$/.test(node.name);
    return isWhole && !isShown ? [{ start, end, text: '' }] : [];
  });
  return edited(text, edits);
}
